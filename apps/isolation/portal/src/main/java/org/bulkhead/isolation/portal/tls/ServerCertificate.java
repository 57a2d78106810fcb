package org.bulkhead.isolation.portal.tls;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bulkhead.isolation.portal.api.CertificateSettings;
import org.bulkhead.isolation.portal.api.CertificateSettings.CertificateInfo;
import org.bulkhead.northbound.api.Certificates;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** The chain that the portal presents, with its key. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class ServerCertificate {
    private static final Duration LIFETIME = Duration.ofDays(397);
    private static final Duration NOTICE = Duration.ofDays(30);
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

    private final List<X509Certificate> chain;
    private final PrivateKey key;

    public static ServerCertificate read(CertificateSettings pem) {
        List<X509Certificate> chain = Certificates.read("certificate", pem.certificate);
        String algorithm = chain.get(0).getPublicKey().getAlgorithm();
        if (!SIGNATURES.containsKey(algorithm)) {
            throw ApiException.invalid("certificate", "its key is " + algorithm + ", where browsers need RSA or EC");
        }
        ApiException mismatch = ApiException.invalid("key", "it does not belong to the first certificate of the chain");
        try {
            PrivateKey key = KeyFactory.getInstance(algorithm).generatePrivate(Pem.key("key", pem.key));
            Signature signature = Signature.getInstance(SIGNATURES.get(algorithm));
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(chain.get(0).getPublicKey());
            if (!signature.verify(signed)) {
                throw mismatch;
            }
            return new ServerCertificate(chain, key);
        } catch (GeneralSecurityException e) {
            throw mismatch;
        }
    }

    /** A self-signed certificate for a name or an address. */
    public static ServerCertificate generate(String host, long now) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            KeyPair keys = generator.generateKeyPair();
            X500Name subject = new X500Name("CN=Bulkhead portal");
            int nameType = InetAddresses.isInetAddress(host) ? GeneralName.iPAddress : GeneralName.dNSName;
            long start = now - Duration.ofDays(1).toMillis(); // for devices whose clocks are behind
            X509Certificate certificate = new JcaX509CertificateConverter()
                    .getCertificate(new JcaX509v3CertificateBuilder(
                                    subject,
                                    new BigInteger(120, new SecureRandom()),
                                    new Date(start),
                                    new Date(start + LIFETIME.toMillis()),
                                    subject,
                                    keys.getPublic())
                            .addExtension(
                                    Extension.subjectAlternativeName,
                                    false,
                                    new GeneralNames(new GeneralName(nameType, host)))
                            .addExtension(
                                    Extension.extendedKeyUsage,
                                    false,
                                    new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                            .build(new JcaContentSignerBuilder(SIGNATURES.get("EC")).build(keys.getPrivate())));
            return new ServerCertificate(List.of(certificate), keys.getPrivate());
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("cannot generate a certificate", e);
        }
    }

    public long expires() {
        return chain.get(0).getNotAfter().getTime();
    }

    public boolean expiresSoon(long now) {
        return expires() - now < NOTICE.toMillis();
    }

    public boolean covers(String host) {
        String wildcard = host.replaceFirst("^[^.]+", "*");
        String address = InetAddresses.isInetAddress(host)
                ? InetAddresses.forString(host).getHostAddress()
                : host;
        return names().stream().anyMatch(name -> name.equalsIgnoreCase(address) || name.equalsIgnoreCase(wildcard));
    }

    public SSLContext sslContext() {
        try {
            char[] unprotected = "memory".toCharArray();
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("portal", key, unprotected, chain.toArray(new X509Certificate[0]));
            KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
            keys.init(store, unprotected);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw ApiException.invalid("certificate", "each in the chain must be followed by the one that issued it");
        }
    }

    public CertificateInfo info(boolean generated) {
        X509Certificate own = chain.get(0);
        return new CertificateInfo(
                own.getSubjectX500Principal().getName(),
                own.getIssuerX500Principal().getName(),
                Json.time(expires()),
                names(),
                Pem.write(chain),
                generated);
    }

    public CertificateSettings toPem() {
        return CertificateSettings.of(Pem.write(chain), Pem.write(key));
    }

    private List<String> names() {
        try {
            return Stream.ofNullable(chain.get(0).getSubjectAlternativeNames())
                    .flatMap(Collection::stream)
                    .filter(name ->
                            Set.of(GeneralName.dNSName, GeneralName.iPAddress).contains(name.get(0)))
                    .map(name -> name.get(1).toString())
                    .collect(Collectors.toList());
        } catch (CertificateException e) {
            return List.of();
        }
    }
}
