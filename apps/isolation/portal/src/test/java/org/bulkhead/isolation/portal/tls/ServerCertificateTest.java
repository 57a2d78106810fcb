package org.bulkhead.isolation.portal.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerCertificateTest {
    private static final long NOW = Instant.parse("2030-01-07T08:00:00Z").toEpochMilli();

    @ParameterizedTest
    @ValueSource(strings = {"portal.example.org", "10.0.1.1", "fd00::1:1"})
    void aGeneratedOneCoversItsHostAndReadsBack(String host) {
        ServerCertificate certificate =
                ServerCertificate.read(ServerCertificate.generate(host, NOW).toStored());

        assertThat(certificate.covers(host)).isTrue();
        assertThat(certificate.covers("other.example.org")).isFalse();
        assertThat(certificate.expiresSoon(NOW + Duration.ofDays(360).toMillis()))
                .isFalse();
        assertThat(certificate.expiresSoon(NOW + Duration.ofDays(370).toMillis()))
                .isTrue();
    }

    @Test
    void oneWindowsFileMayHoldBothKeyAndChain() {
        JsonNode stored = ServerCertificate.generate("portal", NOW).toStored();
        String file = ("\ufeffBag Attributes\n" + stored.get("key").asText()
                        + stored.get("certificate").asText())
                .replace("\n", "\r\n");

        assertThat(ServerCertificate.read(Json.object().put("certificate", file).put("key", file))
                        .toStored())
                .isEqualTo(stored);
    }

    @Test
    void aMissingKeyIsNamed() {
        String chain = ServerCertificate.generate("portal", NOW)
                .toStored()
                .get("certificate")
                .asText();

        assertThatThrownBy(() -> ServerCertificate.read(
                        Json.object().put("certificate", chain).put("key", chain)))
                .hasMessageStartingWith("key: no PEM private key");
    }
}
