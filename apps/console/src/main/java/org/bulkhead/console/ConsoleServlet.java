package org.bulkhead.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/** Serves the console's files, and tells them who is signed in. It has no route that changes anything. */
public final class ConsoleServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    /** No folder's name may have a dot, so no path leads out of the pages. */
    private static final Pattern FILE = Pattern.compile("(?:/[\\w-]+){1,8}(?:\\.min)?\\.(html|css|js|svg)");

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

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
        } else if (path.equals("/session")) {
            send(response, "application/json", session(request).getBytes(UTF_8));
        } else {
            sendFile(path.equals("/") ? "/index.html" : path, request, response);
        }
    }

    private static String session(HttpServletRequest request) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("user", request.getUserPrincipal().getName())
                .put("admin", request.isUserInRole("admin"))
                .toString();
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
