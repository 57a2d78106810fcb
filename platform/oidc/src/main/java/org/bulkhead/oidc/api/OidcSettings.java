package org.bulkhead.oidc.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UntrimmedString;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.bulkhead.runtime.api.Json;

/** An OpenID provider, and the client that it knows Bulkhead as. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class OidcSettings implements Validated {
    @ApiModelProperty("What the button calls the provider")
    public String label = "single sign-on";

    @JsonProperty(required = true)
    public String issuer;

    @JsonProperty(required = true)
    public String clientId;

    @UntrimmedString
    @ApiModelProperty("Never returned. A public client has none.")
    public String clientSecret;

    @Bounds(max = 20)
    public List<String> scopes = List.of("openid", "profile");

    public String nameClaim = "preferred_username";
    public String groupsClaim = "groups";

    @Bounds(max = 20)
    @ApiModelProperty("The values of acr that mean a second factor, and that are asked for when one is needed")
    public List<String> secondFactorAcr = List.of();

    @UntrimmedString
    @ApiModelProperty("PEM; without it, the JVM's authorities are trusted")
    public String caCertificate;

    @Override
    public void validate(UserInput sent) {
        if (!issuer.matches("https://[\\w.:\\[\\]-]+(/[\\w.~/-]*)?")) {
            throw sent.field("issuer").isNot("an https URL without a query");
        }
        if (clientId.isEmpty()) {
            throw sent.field("clientId").invalid("required");
        }
        if (!scopes.contains("openid") || !scopes.stream().allMatch(scope -> scope.matches("\\S+"))) {
            throw sent.field("scopes").invalid("expected a list of single words, with openid among them");
        }
        if (secondFactorAcr.contains("")) {
            throw sent.field("secondFactorAcr").invalid("a value is empty");
        }
    }

    public OidcSettings withoutSecret() {
        OidcSettings shown = Json.decode(Json.encode(this), OidcSettings.class);
        shown.clientSecret = null;
        return shown;
    }
}
