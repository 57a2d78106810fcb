package org.bulkhead.console;

import com.google.common.base.Strings;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.Operator;
import org.bulkhead.northbound.api.OperatorService;
import org.bulkhead.runtime.api.RandomSecret;
import org.onlab.osgi.DefaultServiceDirectory;

/** The steps by which a browser signs in to the console and out again. */
@Slf4j
@RequiredArgsConstructor
final class ConsoleLogin {
    /** Ties a sign-in at the provider to the browser that began it. */
    private static final String BROWSER_KEY = "bulkhead-sign-in";

    private final HttpServletRequest request;
    private final HttpServletResponse response;

    /** Empty also while storage does not answer, since an operator then needs an ONOS account most. */
    Optional<String> provider() {
        try {
            return operators().provider();
        } catch (RuntimeException e) {
            log.warn("The console cannot tell whether it has single sign-on: {}", e.toString());
            return Optional.empty();
        }
    }

    /** Returns whether the path is one of the steps. */
    boolean follow(String path) throws IOException {
        switch (path) {
            case "/sign-in":
                String key = RandomSecret.token();
                String provider = operators().beginSignIn(key).toString();
                setCookie(BROWSER_KEY, key);
                response.sendRedirect(provider);
                return true;
            case "/signed-in":
                setCookie(
                        Operator.COOKIE,
                        operators()
                                .finishSignIn(
                                        Operator.cookie(request, BROWSER_KEY).orElse(""),
                                        Strings.nullToEmpty(request.getQueryString()),
                                        request.getRemoteAddr()));
                goHome();
                return true;
            case "/password":
                setCookie(Operator.COOKIE, "");
                if (request.getUserPrincipal() == null) {
                    askForPassword();
                } else {
                    goHome();
                }
                return true;
            default:
                return false;
        }
    }

    void askForPassword() {
        response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
        response.setHeader("WWW-Authenticate", Operator.CHALLENGE);
    }

    /** Returns where the browser goes next. */
    String signOut() {
        setCookie(Operator.COOKIE, "");
        return Operator.cookie(request, Operator.COOKIE)
                .flatMap(cookie -> operators().signOut(cookie, request.getRemoteAddr()))
                .map(URI::toString)
                .orElse("./");
    }

    /** Relative, since a proxy in front of ONOS may have another name and scheme. */
    private void goHome() {
        response.setStatus(HttpServletResponse.SC_SEE_OTHER);
        response.setHeader("Location", "./");
    }

    /** Lax, since the browser comes back from the provider's site. Browsers take Secure from localhost too. */
    private void setCookie(String name, String value) {
        response.addHeader(
                "Set-Cookie",
                name + "=" + value + "; Path=/onos; Secure; HttpOnly; SameSite=Lax"
                        + (value.isEmpty() ? "; Max-Age=0" : ""));
    }

    private static OperatorService operators() {
        return DefaultServiceDirectory.getService(OperatorService.class);
    }
}
