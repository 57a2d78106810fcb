package org.bulkhead.common.ops.doctor;

import com.google.common.base.Strings;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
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
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bulkhead.common.Text;
import org.onosproject.net.DeviceId;

/**
 * Whether OpenFlow is protected. ONOS falls back to plaintext for many a mistake, so the settings only give the cause,
 * and the listener itself has the last word.
 */
final class ControlChannel {
    static final String COMPONENT = "org.onosproject.openflow.controller.impl.OpenFlowControllerImpl";
    private static final int LEAST_PASSWORD = 6;
    private static final int TIMEOUT_MILLIS = 3_000;
    private static final byte[] HELLO = {4, 0, 0, 8, 0, 0, 0, 0};

    /** ONOS logs an error for each plaintext greeting that it refuses, so it is asked once for each configuration. */
    private Map<String, String> confirmed;

    /** Whether each channel was first heard from without TLS. ONOS keeps such a channel when TLS is turned on. */
    private final Map<String, Boolean> plaintext = CacheBuilder.newBuilder()
            .expireAfterAccess(1, TimeUnit.HOURS)
            .<String, Boolean>build()
            .asMap();

    void hear(String channel, Supplier<Map<String, String>> settings, Properties system) {
        plaintext.computeIfAbsent(channel, any -> fault(settings.get(), system).isPresent());
    }

    /** Takes the channel of each connected switch. */
    Stream<Finding> examine(Map<String, String> settings, Properties system, Map<DeviceId, String> channels) {
        return listener(settings, system)
                .map(Stream::of)
                .orElseGet(() -> channels.keySet().stream()
                        .filter(device -> plaintext.getOrDefault(channels.get(device), false))
                        .map(device -> Finding.problem(
                                Check.OPENFLOW_TLS,
                                device,
                                "The switch connected before TLS was turned on, and still speaks plaintext.",
                                "Move it to TLS. It will be refused when it next connects.")));
    }

    private synchronized Optional<Finding> listener(Map<String, String> settings, Properties system) {
        Optional<String> fault = fault(settings, system);
        if (fault.isPresent()) {
            return Optional.of(
                    Finding.problem(
                            Check.OPENFLOW_TLS,
                            "OpenFlow",
                            "It is plaintext, because " + fault.get()
                                    + ". Whoever reaches its port can pose as a switch, or rewrite the rules on their way.",
                            "With `cfg set " + COMPONENT + " NAME VALUE`, set keyStore, keyStorePassword, trustStore, "
                                    + "trustStorePassword and then tlsMode to enabled or strict. Then move the switches to TLS."));
        }
        try {
            if (settings.equals(confirmed) || !answersPlaintext(settings.get("openflowPorts"))) {
                confirmed = settings;
                return Optional.empty();
            }
            return Optional.of(Finding.problem(
                    Check.OPENFLOW_TLS,
                    "OpenFlow",
                    "TLS is configured, but the OpenFlow port answers plaintext.",
                    "Look for \"SSL init failed\" in ONOS's log, and restart ONOS so that it reads its stores again."));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.of(Finding.warning(
                    Check.OPENFLOW_TLS,
                    "OpenFlow",
                    "TLS is configured, but the OpenFlow port could not be tried: " + e.getMessage(),
                    "Check openflowPorts of " + COMPONENT + ", and ONOS's log."));
        }
    }

    /** Why ONOS would not use TLS with these settings. It still honours the system properties of older releases. */
    private static Optional<String> fault(Map<String, String> settings, Properties system) {
        String mode = Strings.nullToEmpty(settings.get("tlsMode"));
        if (mode.isEmpty()) {
            mode = Boolean.parseBoolean(system.getProperty("enableOFTLS")) ? "enabled" : "disabled";
        }
        if (!Set.of("enabled", "strict").contains(mode.toLowerCase(Locale.ROOT))) {
            return Optional.of("tlsMode is " + Text.quoted(mode));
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
                return Optional.of(store + " " + Text.quoted(file) + " is missing, or does not open with its password");
            }
        }
        return Optional.empty();
    }

    private static String setting(String name, Map<String, String> settings, Properties system) {
        String value = Strings.nullToEmpty(settings.get(name));
        return value.isEmpty() ? system.getProperty("javax.net.ssl." + name, "") : value;
    }

    /** A plaintext listener answers a hello with its own, and one with TLS with an alert or by hanging up. */
    private static boolean answersPlaintext(String ports) throws IOException {
        int port = Integer.parseInt(Strings.nullToEmpty(ports).split(",")[0].strip());
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(HELLO);
            byte[] answer = socket.getInputStream().readNBytes(2);
            return answer.length == 2 && answer[1] == HELLO[1];
        }
    }
}
