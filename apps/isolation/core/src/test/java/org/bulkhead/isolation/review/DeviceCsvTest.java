package org.bulkhead.isolation.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.bulkhead.isolation.api.DeviceCandidate;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.northbound.api.SwitchNames;
import org.junit.jupiter.api.Test;

class DeviceCsvTest {
    private static final Policy POLICY = Campus.policy("{'deviceTypes': {'name': 'Printers'}}");

    @Test
    void aSpreadsheetIsReadAsPeopleSaveIt() {
        DeviceCsv csv = read(
                "Inventory\r\nMAC Address;Name;Device type;IP;Room\r\n02-00-0A-00-02-0A;B\u00fcro 3;printers;10.0.2.10;3\r\n\r\n0200.0a00.020b;;IP Camera;;\r\n");

        assertThat(csv.devices)
                .map(device ->
                        List.of(device.name, device.type, device.addresses).toString())
                .containsExactly("[Buro-3, Printers, [10.0.2.10]]", "[ip-camera-02000a00020b, ip-camera, []]");
        assertThat(csv.devices).map(device -> device.description).containsExactly("B\u00fcro 3", "");
        assertThat(csv.ignoredColumns).containsExactly("Room");
    }

    @Test
    void everyFaultyRowIsNamed() {
        assertThatThrownBy(
                        () -> read("mac,type\n2.00E+10,a\n02:00:00:00:00:01,\n02:00:00:00:00:02,a\n020000000002,a\n"))
                .hasMessageMatching("row 2, mac: .*\nrow 3, type: required\nrow 5, mac: .* is also in row 4");
    }

    @Test
    void aDeviceWithNoKnownPortCannotBeConfirmed() {
        List<DeviceCandidate> waiting = read("mac,type\n02:00:00:00:00:01,a\n").devices;

        assertThatThrownBy(
                        () -> DeviceCandidates.confirm(List.of(waiting.get(0).mac), waiting, POLICY.copyOfDocument()))
                .hasMessageContaining("has not been seen");
    }

    private static DeviceCsv read(String text) {
        return new DeviceCsv(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8, POLICY, SwitchNames.NONE);
    }
}
