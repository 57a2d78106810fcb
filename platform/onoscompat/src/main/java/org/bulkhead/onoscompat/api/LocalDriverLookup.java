package org.bulkhead.onoscompat.api;

import com.google.common.reflect.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;
import org.onosproject.net.DeviceId;
import org.onosproject.net.pi.service.PiPipeconfService;

/**
 * Lets ONOS find an OpenFlow switch's driver without storage, where it would first look for a P4 pipeline.
 *
 * <p>ONOS looks the driver up whenever it copies a flow with an extension to another node, on the threads that also
 * carry storage's replies. After a partition those would wait for themselves, and no node could lead.
 */
@Workaround(versions = "2.5.0 to 2.7.0", test = "LocalDriverLookupTest")
public final class LocalDriverLookup {
    private LocalDriverLookup() {}

    /** Takes ONOS's {@code DriverService}, and lasts until the result is closed. */
    public static AutoCloseable install(Object drivers) {
        try {
            Field field = drivers.getClass().getDeclaredField("pipeconfService");
            field.setAccessible(true);
            PiPipeconfService pipelines = (PiPipeconfService) field.get(drivers);
            field.set(drivers, withoutOpenFlow(pipelines));
            return () -> field.set(drivers, pipelines);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this ONOS finds a device's driver in another way", e);
        }
    }

    private static PiPipeconfService withoutOpenFlow(PiPipeconfService pipelines) {
        return Reflection.newProxy(PiPipeconfService.class, (proxy, method, arguments) -> {
            if (method.getName().equals("ofDevice")
                    && "of".equals(((DeviceId) arguments[0]).uri().getScheme())) {
                return Optional.empty();
            }
            try {
                return method.invoke(pipelines, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
