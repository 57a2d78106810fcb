package org.bulkhead.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.escape.Escaper;
import com.google.common.hash.Hashing;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** Serves the console's files, and tells them who is signed in. It changes nothing but its own sessions. */
public final class ConsoleServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    /** No folder's name may have a dot, so no path leads out of the pages. */
    private static final Pattern FILE = Pattern.compile("(?:/[\\w-]+){1,8}(?:\\.min)?\\.(html|css|js|svg)");

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    /** What the sign-in page is made of. */
    private static final Set<String> PUBLIC = Set.of("/logo.svg", "/style/base.css", "/style/sign-in.css");

    private static final Map<String, String> HEADERS = Map.of(
            // Trusted Types make the browser refuse to parse any string as markup.
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'; trusted-types 'none'",
            "X-Frame-Options",
            "DENY",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            // With no-referrer, browsers may send "Origin: null", which the apps take for another site.
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "private, no-cache");

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        HEADERS.forEach(response::setHeader);
        String path = request.getPathInfo();
        if (path == null) {
            response.sendRedirect(request.getContextPath() + "/");
            return;
        }
        ConsoleLogin login = new ConsoleLogin(request, response);
        try {
            if (PUBLIC.contains(path)) {
                sendFile(path, request, response);
            } else if (!login.follow(path)) {
                answer(path, login, request, response);
            }
        } catch (ApiException refusal) {
            sendSignInPage(refusal.code(), refusal.getMessage(), login, response);
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        HEADERS.forEach(response::setHeader);
        // A form of another site cannot post JSON.
        if ("/sign-out".equals(request.getPathInfo()) && "application/json".equals(request.getContentType())) {
            sendJson(response, Map.of("next", new ConsoleLogin(request, response).signOut()));
        } else {
            response.setStatus(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
        }
    }

    private static void answer(
            String path, ConsoleLogin login, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Optional<Operator> operator = Operator.of(request);
        operator.ifPresent(known -> known.actingAs(Role.VIEWER));
        if (operator.isEmpty() && login.provider().isEmpty()) {
            login.askForPassword();
        } else if (operator.isEmpty()) {
            sendSignInPage(HttpServletResponse.SC_UNAUTHORIZED, "", login, response);
        } else if (path.equals("/session")) {
            Set<Role> roles = operator.get().roles;
            sendJson(
                    response,
                    Map.of(
                            "user", operator.get().name,
                            "admin", Role.ADMIN.isCoveredBy(roles),
                            "helpdesk", Role.HELPDESK.isCoveredBy(roles),
                            "approver", Role.APPROVER.isCoveredBy(roles),
                            "sso", Operator.cookie(request, Operator.COOKIE).isPresent()));
        } else {
            sendFile(path.equals("/") ? "/index.html" : path, request, response);
        }
    }

    private static void sendSignInPage(int status, String problem, ConsoleLogin login, HttpServletResponse response)
            throws IOException {
        Escaper text = HtmlEscapers.htmlEscaper();
        String page = String.format(
                Resources.toString(Resources.getResource(ConsoleServlet.class, "/sign-in.html"), UTF_8),
                text.escape(problem),
                text.escape(
                        login.provider().map(label -> "Sign in with " + label).orElse("")));
        response.setStatus(status);
        send(response, "text/html", page.getBytes(UTF_8));
    }

    private static void sendJson(HttpServletResponse response, Object value) throws IOException {
        send(response, "application/json", Json.tree(value).toString().getBytes(UTF_8));
    }

    private static void sendFile(String path, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Matcher name = FILE.matcher(path);
        try (InputStream file = name.matches() ? ConsoleServlet.class.getResourceAsStream("/web" + path) : null) {
            if (file == null) {
                response.setStatus(HttpServletResponse.SC_NOT_FOUND);
                send(response, "text/plain", "The console has no such page.\n".getBytes(UTF_8));
                return;
            }
            byte[] content = file.readAllBytes();
            String etag = "\"" + Hashing.murmur3_128().hashBytes(content) + "\"";
            response.setHeader("ETag", etag);
            if (etag.equals(request.getHeader("If-None-Match"))) {
                response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
            } else {
                send(response, TYPES.get(name.group(1)), content);
            }
        }
    }

    private static void send(HttpServletResponse response, String type, byte[] content) throws IOException {
        response.setContentType(type + "; charset=utf-8");
        response.setContentLength(content.length);
        response.getOutputStream().write(content);
    }
}
