package org.bulkhead.ops.doctor;

import com.google.common.base.Strings;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bulkhead.onoscompat.api.OpenFlowTls;
import org.onosproject.net.DeviceId;

/**
 * Whether OpenFlow is protected. ONOS falls back to plaintext for many a mistake, so the settings only give the cause,
 * and the listener itself has the last word.
 */
final class TlsCheck {
    private static final int TIMEOUT_MILLIS = 3_000;
    private static final byte[] HELLO = {4, 0, 0, 8, 0, 0, 0, 0};

    /** ONOS logs an error for each plaintext greeting that it refuses, so it is asked once for each configuration. */
    private Map<String, String> confirmed;

    /** Whether TLS was off when each channel was first seen. ONOS keeps such a channel when TLS is turned on. */
    private final Map<String, Boolean> plaintext = CacheBuilder.newBuilder()
            .expireAfterAccess(1, TimeUnit.HOURS)
            .<String, Boolean>build()
            .asMap();

    void noteChannel(String channel, Supplier<Map<String, String>> settings, Properties system) {
        plaintext.computeIfAbsent(
                channel, any -> OpenFlowTls.fault(settings.get(), system).isPresent());
    }

    /** Takes the channel of each connected switch. */
    Stream<DoctorFinding> examine(Map<String, String> settings, Properties system, Map<DeviceId, String> channels) {
        return listener(settings, system)
                .map(Stream::of)
                .orElseGet(() -> channels.keySet().stream()
                        .filter(device -> plaintext.getOrDefault(channels.get(device), false))
                        .map(device -> DoctorFinding.problem(
                                DoctorCheck.OPENFLOW_TLS,
                                device,
                                "The switch connected before TLS was turned on, and still speaks plaintext.",
                                "Move it to TLS. It will be refused when it next connects.")));
    }

    private synchronized Optional<DoctorFinding> listener(Map<String, String> settings, Properties system) {
        Optional<String> fault = OpenFlowTls.fault(settings, system);
        if (fault.isPresent()) {
            return Optional.of(
                    DoctorFinding.problem(
                            DoctorCheck.OPENFLOW_TLS,
                            "OpenFlow",
                            "It is plaintext, because " + fault.get()
                                    + ". Whoever reaches its port can pose as a switch, or rewrite the rules on their way.",
                            "With `cfg set " + OpenFlowTls.COMPONENT
                                    + " NAME VALUE`, set keyStore, keyStorePassword, trustStore, "
                                    + "trustStorePassword and then tlsMode to enabled or strict. Then move the switches to TLS."));
        }
        try {
            if (settings.equals(confirmed) || !answersPlaintext(settings.get("openflowPorts"))) {
                confirmed = settings;
                return Optional.empty();
            }
            return Optional.of(DoctorFinding.problem(
                    DoctorCheck.OPENFLOW_TLS,
                    "OpenFlow",
                    "TLS is configured, but the OpenFlow port answers plaintext.",
                    "Look for \"SSL init failed\" in ONOS's log, and restart ONOS so that it reads its stores again."));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.of(DoctorFinding.warning(
                    DoctorCheck.OPENFLOW_TLS,
                    "OpenFlow",
                    "TLS is configured, but the OpenFlow port could not be tried: " + e.getMessage(),
                    "Check openflowPorts of " + OpenFlowTls.COMPONENT + ", and ONOS's log."));
        }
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
