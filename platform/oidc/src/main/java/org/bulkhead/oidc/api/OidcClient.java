package org.bulkhead.oidc.api;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.LogoutRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.Prompt;
import com.nimbusds.openid.connect.sdk.claims.ACR;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import java.net.URI;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Certificates;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.SafeText;

/**
 * Signs people in at one provider. Every call may wait for it. What is forged, replayed or expired is refused with 401, and a provider that cannot be used gives 503.
 */
public final class OidcClient {
    /** How long people keep what they have while the provider does not answer. */
    public static final long GRACE_MILLIS = 15 * 60_000;

    private static final int MAX_ATTEMPTS = 10_000;
    private static final int ATTEMPT_MINUTES = 10;

    /** Of RFC 8176's methods, those that prove possession of something. */
    private static final Set<String> POSSESSION = Set.of("otp", "hwk", "swk", "sc", "sms", "tel");

    public final OidcSettings settings;
    private final Supplier<ProviderEndpoints> provider;
    private final Cache<String, Attempt> attempts = CacheBuilder.newBuilder()
            .maximumSize(MAX_ATTEMPTS)
            .expireAfterWrite(ATTEMPT_MINUTES, TimeUnit.MINUTES)
            .build();

    /** What a sign-in must prove. */
    public enum Demand {
        ANY_SESSION,
        CREDENTIALS,
        SECOND_FACTOR
    }

    /** Does not connect yet. */
    public OidcClient(OidcSettings settings) {
        this.settings = settings;
        SSLSocketFactory tls = Certificates.trusting(
                settings.caCertificate == null
                        ? List.of()
                        : Certificates.read("caCertificate", settings.caCertificate));
        provider = Suppliers.memoizeWithExpiration(() -> new ProviderEndpoints(settings, tls), 1, TimeUnit.HOURS)::get;
    }

    /** Refuses settings that do not work, with the cause. */
    public void verify() {
        TokenResponse reply;
        try {
            reply = provider.get().tokens(new RefreshTokenGrant(new RefreshToken(RandomSecret.token())));
        } catch (ApiException unavailable) {
            throw ApiException.invalid("issuer", unavailable.getMessage());
        }
        if (!reply.indicatesSuccess()
                && OAuth2Error.INVALID_CLIENT.equals(reply.toErrorResponse().getErrorObject())) {
            throw ApiException.invalid(
                    "clientSecret", "the provider refuses it for " + SafeText.quoted(settings.clientId));
        }
    }

    /** Where to send a browser. Only the same holder, such as a device, can finish the sign-in. */
    public URI begin(String holder, URI redirect, Demand demand) {
        Attempt attempt = new Attempt(holder, redirect);
        State state = new State();
        AuthenticationRequest.Builder request = new AuthenticationRequest.Builder(
                        ResponseType.CODE, Scope.parse(settings.scopes), new ClientID(settings.clientId), redirect)
                .endpointURI(provider.get().metadata.getAuthorizationEndpointURI())
                .state(state)
                .nonce(attempt.nonce)
                .codeChallenge(attempt.verifier, CodeChallengeMethod.S256);
        if (demand != Demand.ANY_SESSION) {
            request.prompt(Prompt.Type.LOGIN).maxAge(0);
        }
        if (demand == Demand.SECOND_FACTOR && !settings.secondFactorAcr.isEmpty()) {
            request.acrValues(Lists.transform(settings.secondFactorAcr, ACR::new));
        }
        attempts.put(state.getValue(), attempt);
        return request.build().toURI();
    }

    /** Takes the query that the browser came back with. */
    public OidcIdentity finish(String holder, String query) {
        AuthorizationResponse answer = parse(query);
        Attempt attempt = Optional.ofNullable(answer.getState())
                .map(state -> attempts.asMap().remove(state.getValue()))
                .filter(begun -> begun.holder.equals(holder))
                .orElseThrow(() ->
                        refused("it did not begin here, is used up, or took over " + ATTEMPT_MINUTES + " minutes"));
        if (answer.getIssuer() != null && !answer.getIssuer().getValue().equals(settings.issuer)) {
            throw refused("the answer is another provider's");
        }
        if (!answer.indicatesSuccess()) {
            throw refused("the provider says " + codeOf(answer.toErrorResponse().getErrorObject()));
        }
        AuthorizationCode code = Optional.ofNullable(answer.toSuccessResponse().getAuthorizationCode())
                .orElseThrow(() -> refused("the answer has no code"));
        TokenResponse reply =
                provider.get().tokens(new AuthorizationCodeGrant(code, attempt.redirect, attempt.verifier));
        if (!reply.indicatesSuccess()) {
            throw refused("the provider says " + codeOf(reply.toErrorResponse().getErrorObject()));
        }
        return signedIn(((OIDCTokenResponse) reply).getOIDCTokens(), attempt.nonce);
    }

    /** Asks about a person again. Empty if the provider no longer stands by their sign-in. */
    public Optional<OidcIdentity> refresh(OidcIdentity known) {
        if (!known.issuer.equals(settings.issuer)) {
            return Optional.empty();
        }
        TokenResponse reply = provider.get().tokens(new RefreshTokenGrant(new RefreshToken(known.refreshToken)));
        if (!reply.indicatesSuccess()) {
            ErrorObject error = reply.toErrorResponse().getErrorObject();
            if (OAuth2Error.INVALID_GRANT.equals(error)) {
                return Optional.empty();
            }
            throw ProviderEndpoints.unavailable("it says " + codeOf(error));
        }
        OIDCTokens tokens = ((OIDCTokenResponse) reply).getOIDCTokens();
        Optional<IDTokenClaimsSet> claims =
                Optional.ofNullable(tokens.getIDToken()).map(token -> validate(token, null));
        if (claims.filter(each -> !each.getSubject().getValue().equals(known.subject))
                .isPresent()) {
            throw refused("the ID token is about somebody else");
        }
        return Optional.of(described(known.toBuilder(), known.subject, claims, tokens)
                .refreshToken(
                        tokens.getRefreshToken() == null
                                ? known.refreshToken
                                : tokens.getRefreshToken().getValue())
                .build());
    }

    /** Gives the refresh token back. Returns where a browser ends its session at the provider, if it can. */
    public Optional<URI> signOut(OidcIdentity known, URI afterwards) {
        if (!known.issuer.equals(settings.issuer)) {
            return Optional.empty();
        }
        try {
            provider.get().revoke(new RefreshToken(known.refreshToken));
            JWT hint = JWTParser.parse(known.idToken);
            return Optional.ofNullable(provider.get().metadata.getEndSessionEndpointURI())
                    .map(endpoint ->
                            new LogoutRequest(ProviderEndpoints.secure(endpoint), hint, afterwards, null).toURI());
        } catch (ApiException | java.text.ParseException e) {
            // The person is signed out here all the same, and nobody has the token any more.
            return Optional.empty();
        }
    }

    private OidcIdentity signedIn(OIDCTokens tokens, Nonce nonce) {
        if (tokens.getIDToken() == null) {
            throw refused("the provider gave no ID token");
        }
        IDTokenClaimsSet claims = validate(tokens.getIDToken(), nonce);
        if (tokens.getRefreshToken() == null) {
            throw refused(
                    "the provider gave no refresh token, so a disabled user would go unnoticed; it may need the scope offline_access");
        }
        String subject = claims.getSubject().getValue();
        OidcIdentity.OidcIdentityBuilder identity = OidcIdentity.builder()
                .issuer(settings.issuer)
                .subject(subject)
                .authenticated(
                        claims.getAuthenticationTime() == null
                                ? 0
                                : claims.getAuthenticationTime().getTime())
                .secondFactor(hasSecondFactor(claims))
                .idToken(tokens.getIDTokenString())
                .refreshToken(tokens.getRefreshToken().getValue());
        return described(identity, subject, Optional.of(claims), tokens).build();
    }

    /** Some providers put the profile in the ID token, and others give it only when asked. */
    private OidcIdentity.OidcIdentityBuilder described(
            OidcIdentity.OidcIdentityBuilder identity,
            String subject,
            Optional<IDTokenClaimsSet> token,
            OIDCTokens tokens) {
        Map<String, Object> claims = new HashMap<>();
        token.ifPresent(own -> claims.putAll(own.toJSONObject()));
        if (!claims.containsKey(settings.nameClaim) || !claims.containsKey(settings.groupsClaim)) {
            provider.get().userInfo(tokens.getAccessToken()).ifPresent(info -> {
                if (!info.getSubject().getValue().equals(subject)) {
                    throw refused("the provider describes somebody else");
                }
                info.toJSONObject().forEach(claims::putIfAbsent);
            });
        }
        String name = strings(claims.get(settings.nameClaim))
                .findFirst()
                .orElseThrow(() -> refused("the provider gave no claim " + settings.nameClaim));
        if (settings.nameClaim.equals("email") && Boolean.FALSE.equals(claims.get("email_verified"))) {
            throw refused("the provider has not verified the e-mail address");
        }
        return identity.name(name)
                .displayName(SafeText.printable(
                        strings(claims.get("name")).findFirst().orElse("")))
                .groups(strings(claims.get(settings.groupsClaim))
                        .distinct()
                        .sorted()
                        .collect(Collectors.toList()));
    }

    private IDTokenClaimsSet validate(JWT token, Nonce nonce) {
        try {
            return provider.get().validator.validate(token, nonce);
        } catch (BadJOSEException e) {
            throw refused("its ID token does not hold: " + SafeText.quoted(e.getMessage()));
        } catch (JOSEException e) {
            throw ProviderEndpoints.unavailable("its keys cannot be read: " + e.getMessage());
        }
    }

    private boolean hasSecondFactor(IDTokenClaimsSet claims) {
        Set<String> methods = strings(claims.getClaim("amr")).collect(Collectors.toSet());
        return methods.contains("mfa")
                || methods.contains("pwd") && !Collections.disjoint(methods, POSSESSION)
                || strings(claims.getClaim("acr")).anyMatch(settings.secondFactorAcr::contains);
    }

    private static AuthorizationResponse parse(String query) {
        try {
            return AuthorizationResponse.parse(URI.create("/"), URLUtils.parseParameters(query));
        } catch (ParseException | IllegalArgumentException e) {
            throw refused("the provider's answer cannot be read");
        }
    }

    /** A claim may be one value or a list. */
    private static Stream<String> strings(Object claim) {
        Stream<?> values = claim instanceof Collection ? ((Collection<?>) claim).stream() : Stream.ofNullable(claim);
        return values.filter(String.class::isInstance).map(String.class::cast);
    }

    private static String codeOf(ErrorObject error) {
        return SafeText.quoted(Objects.requireNonNullElse(error.getCode(), "HTTP " + error.getHTTPStatusCode()));
    }

    private static ApiException refused(String cause) {
        return ApiException.unauthenticated("The sign-in is refused: " + cause + ".");
    }

    @RequiredArgsConstructor
    private static final class Attempt {
        final String holder;
        final URI redirect;
        final Nonce nonce = new Nonce();
        final CodeVerifier verifier = new CodeVerifier();
    }
}
