package org.bulkhead.ops.doctor;

import java.util.Optional;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;

/** What is known of a connected switch, and what is wrong with that. */
@RequiredArgsConstructor
final class SwitchCheck {
    /** OpenFlow cannot ask for the fail mode, so an operator records it under this annotation. */
    static final String FAIL_MODE = "failMode";

    private static final double NEARLY_FULL = 0.8;

    final DeviceId id;
    boolean hasOpenFlow13;
    boolean hasMeters;
    String failMode;
    /** Its table has a rule that gives every packet to its own bridging, or floods it. */
    boolean bridges;

    boolean refusedRules;
    int rules;
    Integer capacity;

    Stream<DoctorFinding> findings() {
        return Stream.of(failMode(), features(), table()).flatMap(Optional::stream);
    }

    private Optional<DoctorFinding> failMode() {
        String remedy = "Set its fail mode to secure (`ovs-vsctl set-fail-mode BRIDGE secure`), and record that with "
                + "`annotate-device " + id + " " + FAIL_MODE + " secure`.";
        if (bridges) {
            return Optional.of(DoctorFinding.problem(
                    DoctorCheck.FAIL_MODE,
                    id,
                    "The switch has a rule that bridges or floods any packet, so it fails open.",
                    "Make its default action drop. " + remedy));
        }
        if (failMode == null) {
            return Optional.of(DoctorFinding.warning(
                    DoctorCheck.FAIL_MODE,
                    id,
                    "Nobody has confirmed that the switch fails secure, and OpenFlow cannot ask. "
                            + "Open vSwitch by default bridges everything when it loses the controller.",
                    remedy));
        }
        String message = "Its fail mode is recorded as " + failMode + ", so it opens when it loses the controller.";
        return when(
                !failMode.equalsIgnoreCase("secure"),
                DoctorFinding.problem(DoctorCheck.FAIL_MODE, id, message, remedy));
    }

    private Optional<DoctorFinding> features() {
        if (!hasOpenFlow13) {
            return Optional.of(DoctorFinding.problem(
                    DoctorCheck.SWITCH_FEATURES,
                    id,
                    "The switch speaks an OpenFlow older than 1.3, which has no IPv6 and no meters, "
                            + "or newer than 1.4, whose counters Bulkhead cannot read.",
                    "Set it to OpenFlow 1.3 (`ovs-vsctl set Bridge BRIDGE protocols=OpenFlow13`)."));
        }
        return when(
                !hasMeters,
                DoctorFinding.warning(
                        DoctorCheck.SWITCH_FEATURES,
                        id,
                        "The switch has no meters, so no flood and no QoS class can be held to a rate there.",
                        "Turn on meters in its OpenFlow profile, or upgrade it. "
                                + "Open vSwitch needs 2.10 and Linux 4.15."));
    }

    private Optional<DoctorFinding> table() {
        String remedy = "Give the table more room, lower isolation's idleSeconds or connectionQuota, "
                + "or make busy services proactive.";
        if (refusedRules) {
            String message = "Within the last minute, the switch refused a rule because its table was full.";
            return Optional.of(DoctorFinding.problem(DoctorCheck.TABLES, id, message, remedy));
        }
        return when(
                capacity != null && rules >= NEARLY_FULL * capacity,
                DoctorFinding.warning(
                        DoctorCheck.TABLES, id, "Its table holds " + rules + " of " + capacity + " rules.", remedy));
    }

    private static Optional<DoctorFinding> when(boolean found, DoctorFinding finding) {
        return found ? Optional.of(finding) : Optional.empty();
    }
}
