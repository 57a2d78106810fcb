package org.bulkhead.ops.doctor;

import com.google.common.cache.CacheBuilder;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowDump;
import org.bulkhead.southbound.api.SwitchListener;
import org.onosproject.net.DeviceId;

/** Notes what the switches tell ONOS and ONOS does not keep. */
@RequiredArgsConstructor
final class SwitchObserver implements SwitchListener {
    final Set<DeviceId> full = rememberedFor(60);
    /** For three of ONOS's polls. A reply without the rule proves nothing, as it may answer a filtered request. */
    final Set<DeviceId> bridging = rememberedFor(15);

    private final Consumer<DeviceId> onReply;

    @Override
    public void flowRejected(DeviceId device, long cookie, boolean tableFull) {
        if (tableFull) {
            full.add(device);
        }
    }

    @Override
    public void flowsReported(DeviceId device, FlowDump dump) {
        if (dump.bridgesEverything()) {
            bridging.add(device);
        }
    }

    @Override
    public void statisticsReplied(DeviceId device) {
        onReply.accept(device);
    }

    private static Set<DeviceId> rememberedFor(int seconds) {
        return Collections.newSetFromMap(CacheBuilder.newBuilder()
                .expireAfterWrite(seconds, TimeUnit.SECONDS)
                .<DeviceId, Boolean>build()
                .asMap());
    }
}
