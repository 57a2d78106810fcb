package org.bulkhead.northbound.rest;

import java.util.Set;
import javax.ws.rs.container.ContainerRequestContext;
import javax.ws.rs.container.ContainerRequestFilter;
import org.bulkhead.runtime.api.ApiException;

/**
 * A browser repeats an operator's Basic credentials for any page that posts to ONOS. It also says where that page is
 * from, which programs such as curl do not, so they need no token.
 */
public final class SameOriginFilter implements ContainerRequestFilter {
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

    @Override
    public void filter(ContainerRequestContext request) {
        if (!READS.contains(request.getMethod()) && isFromAnotherSite(request)) {
            throw ApiException.forbidden("Origin: a page of another site may not change anything here");
        }
    }

    private static boolean isFromAnotherSite(ContainerRequestContext request) {
        String site = request.getHeaderString("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin");
        }
        // Browsers leave Sec-Fetch-Site out over plain HTTP.
        String origin = request.getHeaderString("Origin");
        return origin != null
                && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeaderString("Host"));
    }
}
