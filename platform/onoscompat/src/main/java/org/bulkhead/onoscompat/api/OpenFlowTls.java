package org.bulkhead.onoscompat.api;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.bulkhead.runtime.api.SafeText;

/** Whether ONOS's settings give OpenFlow TLS. For many a mistake it falls back to plaintext, and says nothing. */
@Workaround(versions = "2.5.0 to 2.7.0", test = "ChecksTest")
public final class OpenFlowTls {
    public static final String COMPONENT = "org.onosproject.openflow.controller.impl.OpenFlowControllerImpl";
    private static final int LEAST_PASSWORD = 6;

    private OpenFlowTls() {}

    /** Why ONOS would not use TLS with these settings. It still honours the system properties of older releases. */
    public static Optional<String> fault(Map<String, String> settings, Properties system) {
        String mode = Strings.nullToEmpty(settings.get("tlsMode"));
        if (mode.isEmpty()) {
            mode = Boolean.parseBoolean(system.getProperty("enableOFTLS")) ? "enabled" : "disabled";
        }
        if (!Set.of("enabled", "strict").contains(mode.toLowerCase(Locale.ROOT))) {
            return Optional.of("tlsMode is " + SafeText.quoted(mode));
        }
        for (String store : List.of("keyStore", "trustStore")) {
            String file = setting(store, settings, system);
            String password = setting(store + "Password", settings, system);
            if (file.isEmpty()) {
                return Optional.of(store + " is not set");
            }
            if (password.length() < LEAST_PASSWORD) {
                return Optional.of(store + "Password has fewer than " + LEAST_PASSWORD + " characters");
            }
            try (InputStream in = Files.newInputStream(Path.of(file))) {
                KeyStore.getInstance("JKS").load(in, password.toCharArray());
            } catch (IOException | GeneralSecurityException | InvalidPathException e) {
                return Optional.of(
                        store + " " + SafeText.quoted(file) + " is missing, or does not open with its password");
            }
        }
        return Optional.empty();
    }

    private static String setting(String name, Map<String, String> settings, Properties system) {
        String value = Strings.nullToEmpty(settings.get(name));
        return value.isEmpty() ? system.getProperty("javax.net.ssl." + name, "") : value;
    }
}
