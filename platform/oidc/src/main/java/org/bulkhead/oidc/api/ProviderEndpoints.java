package org.bulkhead.oidc.api;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.Request;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.TokenRevocationRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.token.AccessToken;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderConfigurationRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** The provider's published configuration and keys, and the requests that go to it. */
final class ProviderEndpoints {
    private static final int TIMEOUT_MILLIS = 4_000;
    private static final int MAX_KEY_BYTES = 1 << 20;

    /** A token with an unknown key has the keys fetched anew, but no more often than this. */
    private static final long KEY_FETCH_MILLIS = 1_000;

    final OIDCProviderMetadata metadata;
    final IDTokenValidator validator;
    private final OidcSettings settings;
    private final SSLSocketFactory tls;

    /** Asks the provider. */
    ProviderEndpoints(OidcSettings settings, SSLSocketFactory tls) {
        this.settings = settings;
        this.tls = tls;
        Issuer issuer = new Issuer(settings.issuer);
        try {
            HTTPResponse reply = send(new OIDCProviderConfigurationRequest(issuer));
            reply.ensureStatusCode(HTTPResponse.SC_OK);
            metadata = OIDCProviderMetadata.parse(reply.getBodyAsJSONObject());
            if (!metadata.getIssuer().equals(issuer)) {
                throw unavailable("it calls itself "
                        + SafeText.quoted(metadata.getIssuer().getValue()));
            }
            Stream.of(metadata.getAuthorizationEndpointURI(), metadata.getTokenEndpointURI(), metadata.getJWKSetURI())
                    .forEach(ProviderEndpoints::secure);
            JWKSource<SecurityContext> keys = JWKSourceBuilder.create(
                            metadata.getJWKSetURI().toURL(),
                            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_KEY_BYTES, true, tls))
                    .refreshAheadCache(false)
                    .rateLimited(KEY_FETCH_MILLIS)
                    .build();
            validator = new IDTokenValidator(
                    issuer,
                    new ClientID(settings.clientId),
                    new JWSVerificationKeySelector<>(Sets.union(JWSAlgorithm.Family.RSA, JWSAlgorithm.Family.EC), keys),
                    null);
        } catch (ParseException | MalformedURLException e) {
            throw unavailable("its configuration cannot be read: " + e.getMessage());
        }
    }

    TokenResponse tokens(AuthorizationGrant grant) {
        URI endpoint = metadata.getTokenEndpointURI();
        TokenRequest.Builder request = credentials()
                .map(client -> new TokenRequest.Builder(endpoint, client, grant))
                .orElseGet(() -> new TokenRequest.Builder(endpoint, new ClientID(settings.clientId), grant));
        try {
            return OIDCTokenResponseParser.parse(send(request.build()));
        } catch (ParseException e) {
            // The parser's message may repeat a token.
            throw unavailable("its answer to a token request cannot be read");
        }
    }

    /** Empty if the provider has no such endpoint. */
    Optional<UserInfo> userInfo(AccessToken token) {
        if (metadata.getUserInfoEndpointURI() == null) {
            return Optional.empty();
        }
        try {
            UserInfoResponse reply =
                    UserInfoResponse.parse(send(new UserInfoRequest(metadata.getUserInfoEndpointURI(), token)));
            if (!reply.indicatesSuccess() || reply.toSuccessResponse().getUserInfo() == null) {
                throw unavailable("it does not describe the user in JSON");
            }
            return Optional.of(reply.toSuccessResponse().getUserInfo());
        } catch (ParseException e) {
            throw unavailable("its description of the user cannot be read");
        }
    }

    void revoke(RefreshToken token) {
        URI endpoint = metadata.getRevocationEndpointURI();
        if (endpoint != null) {
            send(credentials()
                    .map(client -> new TokenRevocationRequest(endpoint, client, token))
                    .orElseGet(() -> new TokenRevocationRequest(endpoint, new ClientID(settings.clientId), token)));
        }
    }

    static ApiException unavailable(String cause) {
        return ApiException.unavailable(
                "The sign-in provider cannot be used: " + SafeText.printable(Ascii.truncate(cause, 300, "...")));
    }

    static URI secure(URI endpoint) {
        if (endpoint == null || !"https".equals(endpoint.getScheme())) {
            throw unavailable("one of its endpoints is missing, or is not https");
        }
        return endpoint;
    }

    private Optional<ClientAuthentication> credentials() {
        return Optional.ofNullable(settings.clientSecret)
                .map(secret -> new ClientSecretBasic(new ClientID(settings.clientId), new Secret(secret)));
    }

    private HTTPResponse send(Request request) {
        secure(request.getEndpointURI());
        HTTPRequest http = request.toHTTPRequest();
        http.setSSLSocketFactory(tls);
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setFollowRedirects(false);
        try {
            return http.send();
        } catch (IOException e) {
            throw unavailable(Throwables.getRootCause(e).toString());
        }
    }
}
