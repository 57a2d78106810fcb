package org.bulkhead.isolation.portal.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.bulkhead.isolation.portal.api.CertificateSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerCertificateTest {
    private static final long NOW = Instant.parse("2030-01-07T08:00:00Z").toEpochMilli();

    @ParameterizedTest
    @ValueSource(strings = {"portal.example.org", "10.0.1.1", "fd00::1:1"})
    void aGeneratedOneCoversItsHostAndReadsBack(String host) {
        ServerCertificate certificate =
                ServerCertificate.read(ServerCertificate.generate(host, NOW).toPem());

        assertThat(certificate.covers(host)).isTrue();
        assertThat(certificate.covers("other.example.org")).isFalse();
        assertThat(certificate.expiresSoon(NOW + Duration.ofDays(360).toMillis()))
                .isFalse();
        assertThat(certificate.expiresSoon(NOW + Duration.ofDays(370).toMillis()))
                .isTrue();
    }

    @Test
    void oneWindowsFileMayHoldBothKeyAndChain() {
        CertificateSettings stored = ServerCertificate.generate("portal", NOW).toPem();
        String file = ("\ufeffBag Attributes\n" + stored.key + stored.certificate).replace("\n", "\r\n");

        assertThat(ServerCertificate.read(CertificateSettings.of(file, file)).toPem())
                .usingRecursiveComparison()
                .isEqualTo(stored);
    }

    @Test
    void aMissingKeyIsNamed() {
        String chain = ServerCertificate.generate("portal", NOW).toPem().certificate;

        assertThatThrownBy(() -> ServerCertificate.read(CertificateSettings.of(chain, chain)))
                .hasMessageStartingWith("key: no PEM private key");
    }
}
