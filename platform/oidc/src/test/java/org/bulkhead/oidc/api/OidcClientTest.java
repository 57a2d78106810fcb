package org.bulkhead.oidc.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.util.X509CertUtils;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.File;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A provider on loopback hands out the tokens that a real one would not. */
class OidcClientTest {
    private static final URI REDIRECT = URI.create("https://portal.example.org/");
    private static final char[] PASSWORD = "for the test".toCharArray();

    private static HttpsServer server;
    private static ECKey key;
    private static OidcSettings settings;
    private static volatile Map<String, Object> tokens;

    private final OidcClient client = new OidcClient(settings);

    @BeforeAll
    static void startProvider(@TempDir Path folder) throws Exception {
        File file = folder.resolve("keys.p12").toFile();
        new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/keytool",
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "own",
                        "-dname",
                        "CN=provider",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        file.getPath(),
                        "-storepass",
                        new String(PASSWORD))
                .start()
                .waitFor();
        KeyStore store = KeyStore.getInstance(file, PASSWORD);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        server = HttpsServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        key = new ECKeyGenerator(Curve.P_256).keyID("one").generate();
        settings = new OidcSettings();
        String issuer = "https://127.0.0.1:" + server.getAddress().getPort();
        settings.issuer = issuer;
        settings.clientId = "portal";
        settings.caCertificate = X509CertUtils.toPEMString((X509Certificate) store.getCertificate("own"));
        serve(
                "/.well-known",
                () -> Map.of(
                        "issuer",
                        issuer,
                        "subject_types_supported",
                        List.of("public"),
                        "jwks_uri",
                        issuer + "/keys",
                        "authorization_endpoint",
                        issuer + "/auth",
                        "token_endpoint",
                        issuer + "/token"));
        serve("/keys", () -> new JWKSet(key).toJSONObject());
        serve("/token", () -> tokens);
        server.start();
    }

    @AfterAll
    static void stopProvider() {
        server.stop(0);
    }

    static Stream<UnaryOperator<JWTClaimsSet.Builder>> faults() {
        return Stream.of(
                claims -> claims.expirationTime(Date.from(Instant.now().minusSeconds(120))),
                claims -> claims.audience("another client"),
                claims -> claims.issuer("https://other.example.org"),
                claims -> claims.claim("nonce", "of an earlier sign-in"),
                claims -> claims.claim("nonce", null),
                claims -> claims.claim("preferred_username", null));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aTokenThatIsNotForThisSignInIsRefused(UnaryOperator<JWTClaimsSet.Builder> fault) {
        assertRefused(() -> signIn(claims -> signed(fault.apply(claims), key)));
    }

    @Test
    void aForgedTokenIsRefused() throws JOSEException {
        ECKey forger = new ECKeyGenerator(Curve.P_256).keyID(key.getKeyID()).generate();

        assertRefused(() -> signIn(claims -> signed(claims, forger)));
        assertRefused(() -> signIn(claims -> new PlainJWT(claims.build()).serialize()));
    }

    @ParameterizedTest
    @CsvSource({"pwd,false", "otp,false", "pwd otp,true", "mfa,true"})
    void aSecondFactorTakesTwoMethods(String methods, boolean expected) {
        OidcIdentity identity = signIn(claims -> signed(claims.claim("amr", List.of(methods.split(" "))), key));

        assertThat(identity.secondFactor).isEqualTo(expected);
        assertThat(identity.groups).containsExactly("staff");
    }

    @Test
    void aRefreshTokenGoesToNoOtherProvider() {
        OidcIdentity identity = signIn(claims -> signed(claims, key));

        assertThat(client.refresh(identity)).isPresent();
        assertThat(client.refresh(identity.toBuilder()
                        .issuer("https://earlier.example.org")
                        .build()))
                .isEmpty();
        assertRefused(() ->
                client.refresh(identity.toBuilder().subject("somebody else").build()));
    }

    private OidcIdentity signIn(Function<JWTClaimsSet.Builder, String> token) {
        Map<String, List<String>> asked = URLUtils.parseParameters(
                client.begin("laptop", REDIRECT, OidcClient.Demand.ANY_SESSION).getRawQuery());
        JWTClaimsSet.Builder claims = new JWTClaimsSet.Builder()
                .issuer(settings.issuer)
                .audience(settings.clientId)
                .subject("1")
                .issueTime(Date.from(Instant.now().minusSeconds(600)))
                .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                .claim("nonce", asked.get("nonce").get(0))
                .claim("preferred_username", "carol")
                .claim("groups", "staff");
        tokens = Map.of(
                "token_type", "Bearer", "access_token", "a", "refresh_token", "r", "id_token", token.apply(claims));
        return client.finish("laptop", "code=c&state=" + asked.get("state").get(0));
    }

    private static String signed(JWTClaimsSet.Builder claims, ECKey signer) {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256)
                        .keyID(signer.getKeyID())
                        .build(),
                claims.build());
        assertThatCode(() -> token.sign(new ECDSASigner(signer))).doesNotThrowAnyException();
        return token.serialize();
    }

    private static void assertRefused(Runnable signIn) {
        assertThatThrownBy(signIn::run)
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(401));
    }

    private static void serve(String path, Supplier<Object> reply) {
        server.createContext(path, exchange -> {
            exchange.getRequestBody().readAllBytes();
            byte[] body = Json.tree(reply.get()).toString().getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
    }
}
