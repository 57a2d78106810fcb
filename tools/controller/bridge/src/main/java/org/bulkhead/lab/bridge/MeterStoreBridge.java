package org.bulkhead.lab.bridge;

import com.google.common.reflect.Reflection;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterKey;
import org.onosproject.net.meter.MeterProviderRegistry;
import org.onosproject.net.meter.MeterStore;

/**
 * Fits ONOS 2.4.0's meter store to 2.5.0's meter manager. The only difference between them is that
 * {@code updateMeterState} came to return the meter, but without it no meter ever becomes ADDED.
 */
final class MeterStoreBridge implements InvocationHandler {
    private static final String CHANGED_METHOD = "updateMeterState";

    private final MeterStore store;
    private final Method oldUpdate;

    private MeterStoreBridge(MeterStore store) throws NoSuchMethodException {
        this.store = store;
        this.oldUpdate = store.getClass().getDeclaredMethod(CHANGED_METHOD, Meter.class);
    }

    /** Swaps the manager's store in place: a second store service would race with the first to be bound. */
    static void install(MeterProviderRegistry manager) throws ReflectiveOperationException {
        Field field = manager.getClass().getDeclaredField("store");
        field.setAccessible(true);
        MeterStore store = (MeterStore) field.get(manager);
        if (!Proxy.isProxyClass(store.getClass())) {
            field.set(manager, Reflection.newProxy(MeterStore.class, new MeterStoreBridge(store)));
        }
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        try {
            if (!method.getName().equals(CHANGED_METHOD)) {
                return method.invoke(store, arguments);
            }
            Meter meter = (Meter) arguments[0];
            oldUpdate.invoke(store, meter);
            return store.getMeter(MeterKey.key(meter.deviceId(), meter.id()));
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
