package org.bulkhead.isolation.portal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.servlet.http.Cookie;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.ErrorReply;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.eclipse.jetty.server.Request;
import org.onlab.packet.IpAddress;

/** One request and its answer, with the headers that every answer carries. */
@Slf4j
final class PortalExchange implements ApiCall {
    private static final Map<String, String> SECURITY_HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "private, no-store");

    final HttpServletRequest request;
    final HttpServletResponse response;
    /** From the socket. No header can change it, since the server is given no customizer that reads one. */
    private final IpAddress peer;

    PortalExchange(Request request, HttpServletResponse response) {
        this.request = request;
        this.response = response;
        peer = IpAddress.valueOf(request.getHttpChannel().getRemoteAddress().getAddress());
        SECURITY_HEADERS.forEach(response::setHeader);
    }

    @Override
    public IpAddress peer() {
        return peer;
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(request.getHeader(name));
    }

    @Override
    public String cookie() {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Arrays::stream)
                .filter(cookie -> cookie.getName().equals(cookieName()))
                .map(Cookie::getValue)
                .findFirst()
                .orElse("");
    }

    @Override
    public void setCookie(String value) {
        response.addHeader(
                "Set-Cookie",
                cookieName() + "=" + value + "; Path=/; Secure; HttpOnly; SameSite=Strict"
                        + (value.isEmpty() ? "; Max-Age=0" : ""));
    }

    /** Runs a step, and answers for it if it fails. */
    void attempt(Runnable step) {
        try {
            step.run();
        } catch (ApiException problem) {
            refuse(problem.code(), problem.getMessage());
        } catch (RuntimeException e) {
            log.error("A request to the portal failed", e);
            refuse(500, "Something went wrong in the portal. Try again, and tell the network team if it goes on.");
        }
    }

    void refuse(int code, String message) {
        send(code, "application/json", error(code, message));
    }

    @Override
    public void withBytes(Consumer<byte[]> then) {
        AsyncBodyReader.read(this, then);
    }

    @Override
    public void send(int status, String type, byte[] body) {
        response.setStatus(status);
        response.setContentType(type);
        response.setContentLength(body.length);
        try {
            response.getOutputStream().write(body);
        } catch (IOException e) {
            log.debug("A client left before its answer", e);
        }
    }

    static byte[] error(int code, String message) {
        return Json.tree(new ErrorReply(code, message)).toString().getBytes(UTF_8);
    }

    /** Browsers share cookies between a host's ports, and two forwarded ports may be two devices. */
    private String cookieName() {
        return "__Host-portal-" + request.getServerPort();
    }
}
