package org.bulkhead.qosprobe.onos;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cfg.ConfigProperty;

class OnosProbeNetworkTest {
    @Test
    void aChannelIsTlsOnlyIfOnosCanOpenItsStores(@TempDir Path folder) throws IOException, GeneralSecurityException {
        Path file = folder.resolve("store.jks");
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, "right one".toCharArray());
        }

        assertThat(channel(file, "right one")).isEqualTo("tls");
        assertThat(channel(file, "wrong one")).isEqualTo("tcp");
        assertThat(channel(folder.resolve("missing.jks"), "right one")).isEqualTo("tcp");
    }

    private static String channel(Path store, String password) {
        Set<ConfigProperty> settings = Set.of(
                setting("tlsMode", "enabled"),
                setting("keyStore", store),
                setting("trustStore", store),
                setting("keyStorePassword", password),
                setting("trustStorePassword", password));
        ComponentConfigService config =
                Reflection.newProxy(ComponentConfigService.class, (self, method, arguments) -> settings);
        return new OnosProbeNetwork(null, null, null, config, null).channel();
    }

    private static ConfigProperty setting(String name, Object value) {
        return ConfigProperty.defineProperty(name, ConfigProperty.Type.STRING, value.toString(), "");
    }
}
