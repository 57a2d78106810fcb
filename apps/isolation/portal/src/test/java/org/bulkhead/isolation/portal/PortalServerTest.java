package org.bulkhead.isolation.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URL;
import java.security.KeyStore;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bulkhead.isolation.portal.server.PortalServer;
import org.bulkhead.isolation.portal.tls.ServerCertificate;
import org.bulkhead.northbound.api.Certificates;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

/** The lab has a newer Jetty. This is the one of the oldest supported ONOS. */
class PortalServerTest {
    private final PortalFixture fixture = new PortalFixture();
    private final PortalServer server = new PortalServer(fixture.portal.userApi, () -> fixture.now);
    private int port;

    @AfterEach
    void close() {
        server.close();
        fixture.close();
    }

    @Test
    void itReadsABodyOverTlsAndChangesItsCertificateWhileRunning() throws Exception {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        fixture.isolation.holders.put(IpAddress.valueOf("127.0.0.1"), "loopback");
        for (int i = 0; i < 2; i++) {
            ServerCertificate certificate = ServerCertificate.generate("127.0.0.1", System.currentTimeMillis());
            server.present(certificate);
            server.serve("127.0.0.1", port, 0);

            assertThat(signIn(certificate, "wrong")).isEqualTo(401);
            assertThat(signIn(certificate, "x".repeat(9_000))).isEqualTo(413);
        }
    }

    private int signIn(ServerCertificate trusted, String password) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry(
                "portal", Certificates.read("", trusted.toPem().certificate).get(0));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);

        HttpsURLConnection connection = (HttpsURLConnection)
                new URL("https://127.0.0.1:" + port + "/api/sign-in").openConnection(Proxy.NO_PROXY);
        connection.setSSLSocketFactory(tls.getSocketFactory());
        connection.setReadTimeout(30_000);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        connection
                .getOutputStream()
                .write(Json.object()
                        .put("name", "alice")
                        .put("password", password)
                        .toString()
                        .getBytes(UTF_8));
        try {
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }
}
