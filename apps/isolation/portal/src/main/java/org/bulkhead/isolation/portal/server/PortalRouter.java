package org.bulkhead.isolation.portal.server;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.access.KeyedRateLimiter;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.handler.AbstractHandler;

/** All that the portal's ports answer: its pages, its API and, on plain HTTP, the way to them. */
@RequiredArgsConstructor
final class PortalRouter extends AbstractHandler {
    private static final Pattern PAGE = Pattern.compile("/[a-z-]+\\.(html|css|js|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    private final PortalBackend backend;
    private final LongSupplier clock;
    private final int httpsPort;
    private final KeyedRateLimiter requests = new KeyedRateLimiter(300, 20);

    @Override
    public void handle(String path, Request request, HttpServletRequest wrapped, HttpServletResponse response) {
        request.setHandled(true);
        PortalExchange exchange = new PortalExchange(request, response);
        exchange.attempt(() -> {
            requests.take(exchange.peer().toString(), clock.getAsLong(), "This device sends too many requests.");
            if (request.getHttpChannel().getConnector().getName().equals(PortalServer.HTTPS)) {
                route(exchange, path, request);
            } else {
                response.setStatus(302);
                response.setHeader("Location", url(request));
            }
        });
    }

    private void route(PortalExchange exchange, String path, Request request) {
        if (request.getMethod().equals("POST") && path.startsWith("/api/")) {
            backend.answer(exchange, true, path.substring("/api/".length()), url(request));
        } else if (!request.getMethod().matches("GET|HEAD")) {
            exchange.response.setHeader("Allow", "GET, HEAD");
            exchange.refuse(405, "That method is not allowed here.");
        } else if (path.matches("/api/(state|options|captive)")) {
            backend.answer(exchange, false, path.substring("/api/".length()), url(request));
        } else {
            page(exchange, path.equals("/") ? "/index.html" : path);
        }
    }

    private static void page(PortalExchange exchange, String path) {
        Matcher name = PAGE.matcher(path);
        Optional<byte[]> content = name.matches() ? resource(path) : Optional.empty();
        if (content.isPresent()) {
            exchange.send(200, TYPES.get(name.group(1)), content.get());
        } else {
            exchange.send(404, TYPES.get("html"), resource("/missing.html").orElseThrow());
        }
    }

    private static Optional<byte[]> resource(String path) {
        try (InputStream stream = PortalRouter.class.getResourceAsStream("/pages" + path)) {
            return stream == null ? Optional.empty() : Optional.of(stream.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Never from the Host header, which on a captive device names some other site. */
    private String url(Request request) {
        return backend.url().map(URI::toString).orElseGet(() -> {
            InetAddress local = request.getHttpChannel().getLocalAddress().getAddress();
            return "https://" + InetAddresses.toUriString(local) + (httpsPort == 443 ? "" : ":" + httpsPort) + "/";
        });
    }
}
