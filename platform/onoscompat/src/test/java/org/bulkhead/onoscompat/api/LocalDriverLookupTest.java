package org.bulkhead.onoscompat.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import org.junit.jupiter.api.Test;
import org.onosproject.net.DeviceId;
import org.onosproject.net.pi.service.PiPipeconfService;
import org.onosproject.store.service.StorageException;

class LocalDriverLookupTest {
    private static final DeviceId SWITCH = DeviceId.deviceId("of:0000000000000001");

    /** Has the field of ONOS's driver manager, without storage behind it. */
    private static final class Manager {
        private PiPipeconfService pipeconfService = Reflection.newProxy(PiPipeconfService.class, (a, b, c) -> {
            throw new StorageException.Timeout();
        });
    }

    @Test
    @SuppressWarnings("deprecation") // It is what the driver manager calls.
    void onlyAnOpenFlowSwitchIsSparedStorageAndOnlyUntilItIsUndone() throws Exception {
        Manager manager = new Manager();

        AutoCloseable installed = LocalDriverLookup.install(manager);

        assertThat(manager.pipeconfService.ofDevice(SWITCH)).isEmpty();
        assertThatThrownBy(() -> manager.pipeconfService.ofDevice(DeviceId.deviceId("device:leaf")))
                .isInstanceOf(StorageException.class);
        installed.close();
        assertThatThrownBy(() -> manager.pipeconfService.ofDevice(SWITCH)).isInstanceOf(StorageException.class);
    }
}
