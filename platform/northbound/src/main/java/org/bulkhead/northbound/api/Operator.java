package org.bulkhead.northbound.api;

import com.google.common.base.Strings;
import java.security.Principal;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.servlet.http.Cookie;
import javax.servlet.http.HttpServletRequest;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.osgi.DefaultServiceDirectory;

/** Somebody who has proved who they are to REST, the shell or the console. */
@RequiredArgsConstructor
public final class Operator implements Principal {
    public static final String COOKIE = "bulkhead-operator";
    /** For an account of ONOS's. One realm for all apps, so that a browser asks once. */
    public static final String CHALLENGE = "Basic realm=\"karaf\"";

    private static final String BEARER = "Bearer ";

    public final String name;
    public final Set<Role> roles;
    public final String address;
    /** The name of the API token that stands for them. */
    public final Optional<String> token;

    /**
     * By an API token, else by the console's cookie, else by an account of ONOS's. A token or a cookie that does not hold is refused, whatever else the request has.
     */
    public static Optional<Operator> of(HttpServletRequest request) {
        String authorization = Strings.nullToEmpty(request.getHeader("Authorization"));
        String address = request.getRemoteAddr();
        if (authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return Optional.of(service()
                    .byToken(authorization.substring(BEARER.length()).strip(), request.getContextPath(), address));
        }
        return cookie(request, COOKIE)
                .map(cookie -> service().bySession(cookie, address))
                .or(() -> Optional.ofNullable(request.getUserPrincipal())
                        .map(user -> new Operator(
                                user.getName(), Role.matching(request::isUserInRole), address, Optional.empty())));
    }

    public static Optional<String> cookie(HttpServletRequest request, String name) {
        return Stream.ofNullable(request.getCookies())
                .flatMap(Arrays::stream)
                .filter(cookie -> cookie.getName().equals(name))
                .map(Cookie::getValue)
                .findFirst();
    }

    /** Refuses an operator who lacks the role. */
    public Actor actingAs(Role role) {
        if (!role.isCoveredBy(roles)) {
            throw ApiException.forbidden("this needs the " + role + " role");
        }
        return actor();
    }

    public Actor actor() {
        return new Actor(
                name, address + token.map(used -> " with the token " + used).orElse(""));
    }

    @Override
    public String getName() {
        return name;
    }

    private static OperatorService service() {
        return DefaultServiceDirectory.getService(OperatorService.class);
    }
}
