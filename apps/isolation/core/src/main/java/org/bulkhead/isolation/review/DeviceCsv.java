package org.bulkhead.isolation.review;

import com.google.common.base.Strings;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.DeviceCandidate;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.CsvTable;
import org.bulkhead.northbound.api.InputErrors;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Reads a spreadsheet of devices with no user. A refusal lists the errors of all rows. */
public final class DeviceCsv {
    public static final int MAX_BYTES = 16 << 20;

    private enum Column {
        MAC("mac", "macaddress", "hardwareaddress"),
        TYPE("type", "devicetype", "kind"),
        NAME("name", "hostname", "device", "devicename"),
        ADDRESSES("address", "addresses", "ip", "ipaddress"),
        PORT("port", "switchport", "attachment"),
        VLAN("vlan");

        final List<String> titles;

        Column(String... titles) {
            this.titles = List.of(titles);
        }

        static Optional<Column> titled(String title) {
            return Stream.of(values())
                    .filter(column -> column.titles.contains(CsvTable.key(title)))
                    .findAny();
        }
    }

    public final List<DeviceCandidate> devices = new ArrayList<>();
    public final List<String> ignoredColumns = new ArrayList<>();

    private final Map<Column, Integer> columns = new EnumMap<>(Column.class);
    private final Map<MacAddress, Long> rowOf = new HashMap<>();
    /** As the policy spells them, since a spreadsheet may capitalise. */
    private final Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final SwitchNames switches;
    private final List<String> header;

    public DeviceCsv(byte[] file, Charset charset, Policy policy, SwitchNames switches) {
        this.switches = switches;
        policy.document.devices.forEach(device -> types.put(device.type, device.type));
        policy.document.deviceTypes.forEach(type -> types.put(type.name, type.name));
        CsvTable sheet = CsvTable.read(file, charset, DeviceCsv::isHeader)
                .orElseThrow(() -> ApiException.invalid("file", "no header row; it needs the columns mac and type"));
        header = sheet.header;
        for (int i = 0; i < header.size(); i++) {
            Optional<Column> column = Column.titled(header.get(i));
            if (column.isPresent() && columns.putIfAbsent(column.get(), i) != null) {
                throw ApiException.invalid(
                        "header", SafeText.quoted(header.get(i)) + " means the same as another column; remove one");
            } else if (column.isEmpty() && !header.get(i).isEmpty()) {
                ignoredColumns.add(header.get(i));
            }
        }
        InputErrors errors = new InputErrors();
        sheet.rows.forEach((number, cells) -> errors.attempt(() -> devices.add(read(number, cells))));
        errors.throwIfAny();
    }

    private static boolean isHeader(List<String> cells) {
        return cells.stream()
                .flatMap(cell -> Column.titled(cell).stream())
                .collect(Collectors.toSet())
                .containsAll(Set.of(Column.MAC, Column.TYPE));
    }

    private DeviceCandidate read(long number, List<String> cells) {
        if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
            throw ApiException.invalid(
                    "row " + number, "it has more cells than the header; put a cell with a comma in quotes");
        }
        Function<Column, UserInput> cell = column -> {
            int at = columns.getOrDefault(column, cells.size());
            String place = "row " + number + ", " + column.titles.get(0);
            return UserInput.named(place, at < cells.size() ? Strings.emptyToNull(cells.get(at)) : null)
                    .knowing(switches);
        };
        MacAddress mac = Addresses.mac(cell.apply(Column.MAC));
        Long earlier = rowOf.putIfAbsent(mac, number);
        if (earlier != null) {
            throw cell.apply(Column.MAC).invalid(Addresses.format(mac) + " is also in row " + earlier);
        }
        String type = types.computeIfAbsent(
                EntryNames.like(cell.apply(Column.TYPE).text()), name -> name.toLowerCase(Locale.ROOT));
        if (type.isEmpty()) {
            throw cell.apply(Column.TYPE).isNot("a name with Latin letters or digits");
        }
        List<IpAddress> addresses = Stream.of(cell.apply(Column.ADDRESSES)
                        .optional(UserInput::text)
                        .orElse("")
                        .split("[\\s,;]+"))
                .filter(text -> !text.isEmpty())
                .map(text -> Addresses.address(UserInput.named("row " + number + ", address", text)))
                .collect(Collectors.toList());
        String written = cell.apply(Column.NAME).optional(UserInput::text).orElse("");
        String name = DeviceCandidates.nameFor(written, type, mac);
        return new DeviceCandidate(
                mac,
                name,
                name.equals(written) ? "" : written,
                type,
                DeviceCandidate.Origin.CSV,
                addresses,
                cell.apply(Column.PORT).optional(Addresses::switchPort),
                Addresses.vlan(cell.apply(Column.VLAN)));
    }
}
