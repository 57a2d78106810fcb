package org.bulkhead.ops.operator;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.bulkhead.oidc.api.OidcSettings;

/** How operators sign in to the console at an OpenID provider, and which of its groups have which role. */
public final class ConsoleSsoSettings implements Validated {
    @JsonProperty(required = true)
    public OidcSettings provider;

    @JsonProperty(required = true)
    @ApiModelProperty("The console as browsers reach it. The provider's redirect URI is this and signed-in.")
    public String url;

    @JsonProperty(required = true)
    public RoleGroups roles;

    /** The groups that have each role. */
    public static final class RoleGroups {
        public List<String> viewer = List.of();
        public List<String> approver = List.of();
        public List<String> helpdesk = List.of();
        public List<String> admin = List.of();

        Set<Role> of(List<String> groups) {
            Map<String, List<String>> byRole =
                    Map.of("viewer", viewer, "approver", approver, "helpdesk", helpdesk, "admin", admin);
            return Role.matching(role ->
                    byRole.get(role).stream().anyMatch(group -> groups.stream().anyMatch(group::equalsIgnoreCase)));
        }
    }

    /** The settings in force, without the client's secret. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @RequiredArgsConstructor
    public static final class ConsoleSsoInfo {
        public final boolean configured;
        public final OidcSettings provider;
        public final String url;
        public final RoleGroups roles;
    }

    /** A session's cookie must not cross a network in the clear. */
    @Override
    public void validate(UserInput sent) {
        if (!url.matches("(https://[\\w.:\\[\\]-]+|http://(localhost|127\\.0\\.0\\.1)(:\\d+)?)/onos/bulkhead/")) {
            throw sent.field("url")
                    .isNot("a URL such as https://onos.example.org:8443/onos/bulkhead/; only localhost may use http");
        }
    }
}
