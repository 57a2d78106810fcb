package org.bulkhead.lab;

import com.google.common.base.Enums;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.Band;
import org.onosproject.net.meter.DefaultBand;
import org.onosproject.net.meter.DefaultMeter;
import org.onosproject.net.meter.DefaultMeterFeatures;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterFailReason;
import org.onosproject.net.meter.MeterFeatures;
import org.onosproject.net.meter.MeterId;
import org.onosproject.net.meter.MeterOperation;
import org.onosproject.net.meter.MeterState;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFMeterFeatures;
import org.projectfloodlight.openflow.protocol.OFMeterFlags;
import org.projectfloodlight.openflow.protocol.OFMeterMod;
import org.projectfloodlight.openflow.protocol.OFMeterModCommand;
import org.projectfloodlight.openflow.protocol.OFMeterModFailedCode;
import org.projectfloodlight.openflow.protocol.OFMeterStats;
import org.projectfloodlight.openflow.protocol.meterband.OFMeterBand;

/** Translates meters, their counters and a switch's capacity for them. */
final class MeterCodec {
    // Bits of ofp_meter_flags and ofp_meter_band_type, as a switch's features report them.
    private static final Map<Meter.Unit, Integer> UNIT_BITS =
            Map.of(Meter.Unit.KB_PER_SEC, 0, Meter.Unit.PKTS_PER_SEC, 1);
    private static final Map<Band.Type, Integer> BAND_BITS = Map.of(Band.Type.DROP, 1, Band.Type.REMARK, 2);
    private static final int BURST_BIT = 2;
    private static final int STATS_BIT = 3;

    private MeterCodec() {}

    static OFMeterMod write(MeterOperation operation, OFFactory factory) {
        Meter meter = operation.meter();
        OFMeterMod.Builder mod = factory.buildMeterMod().setMeterId(meter.id().id());
        if (operation.type() == MeterOperation.Type.REMOVE) {
            return mod.setCommand(OFMeterModCommand.DELETE).build();
        }
        Set<OFMeterFlags> flags =
                EnumSet.of(meter.unit() == Meter.Unit.PKTS_PER_SEC ? OFMeterFlags.PKTPS : OFMeterFlags.KBPS);
        if (meter.isBurst()) {
            flags.add(OFMeterFlags.BURST);
        }
        return mod.setCommand(
                        operation.type() == MeterOperation.Type.ADD ? OFMeterModCommand.ADD : OFMeterModCommand.MODIFY)
                .setFlags(flags)
                .setMeters(
                        meter.bands().stream().map(band -> write(band, factory)).collect(Collectors.toList()))
                .build();
    }

    /** Statistics carry no rates or owner. The core takes only the id and the counters from the result. */
    static Meter read(DeviceId device, ApplicationId reporter, OFMeterStats stats) {
        DefaultMeter meter = (DefaultMeter) DefaultMeter.builder()
                .forDevice(device)
                .fromApp(reporter)
                .withCellId(MeterId.meterId(stats.getMeterId()))
                .withBands(List.of(DefaultBand.builder().ofType(Band.Type.DROP).build()))
                .build();
        meter.setState(MeterState.ADDED);
        meter.setLife(stats.getDurationSec());
        meter.setReferenceCount(stats.getFlowCount());
        meter.setProcessedPackets(stats.getPacketInCount().getValue());
        meter.setProcessedBytes(stats.getByteInCount().getValue());
        return meter;
    }

    static MeterFeatures read(DeviceId device, OFMeterFeatures features) {
        return DefaultMeterFeatures.builder()
                .forDevice(device)
                .withMaxMeters(features.getMaxMeter())
                .withMaxBands(features.getMaxBands())
                .withMaxColors(features.getMaxColor())
                .withBandTypes(present(BAND_BITS, features.getBandTypes()))
                .withUnits(present(UNIT_BITS, features.getCapabilities()))
                .hasBurst(isSet(features.getCapabilities(), BURST_BIT))
                .hasStats(isSet(features.getCapabilities(), STATS_BIT))
                .build();
    }

    static MeterFailReason read(OFMeterModFailedCode code) {
        switch (code) {
            case METER_EXISTS:
                return MeterFailReason.EXISTING_METER;
            case BAD_COMMAND:
                return MeterFailReason.UNKNOWN_COMMAND;
            case BAD_FLAGS:
                return MeterFailReason.UNKNOWN_FLAGS;
            default:
                return Enums.getIfPresent(MeterFailReason.class, code.name()).or(MeterFailReason.UNKNOWN);
        }
    }

    private static OFMeterBand write(Band band, OFFactory factory) {
        long burst = band.burst() == null ? 0 : band.burst();
        switch (band.type()) {
            case DROP:
                return factory.meterBands().drop(band.rate(), burst);
            case REMARK:
                return factory.meterBands()
                        .buildDscpRemark()
                        .setRate(band.rate())
                        .setBurstSize(burst)
                        .setPrecLevel(band.dropPrecedence())
                        .build();
            default:
                throw new UnsupportedOperationException("The lab's controller has no " + band.type() + " bands");
        }
    }

    private static <T> Set<T> present(Map<T, Integer> bits, long bitmap) {
        return bits.keySet().stream()
                .filter(key -> isSet(bitmap, bits.get(key)))
                .collect(Collectors.toSet());
    }

    private static boolean isSet(long bitmap, int bit) {
        return (bitmap >> bit & 1) == 1;
    }
}
