package org.bulkhead.lab.bridge;

import org.onosproject.net.meter.MeterProviderRegistry;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Belongs to the core and not to the lab's providers, because any meter provider needs it. */
@Component(immediate = true)
public final class MeterStoreBridgeInstaller {
    @Reference
    private MeterProviderRegistry meters;

    @Activate
    void activate() throws ReflectiveOperationException {
        MeterStoreBridge.install(meters);
    }
}
