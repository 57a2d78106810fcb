package org.bulkhead.northbound.api;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onlab.osgi.DefaultServiceDirectory;
import org.onosproject.net.AnnotationKeys;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;

/** Finds switches by the names that the console shows. */
public interface SwitchNames {
    SwitchNames NONE = name -> List.of();

    /** By the name in ONOS's network configuration or else the switch's own description, in any case. */
    SwitchNames IN_ONOS = name -> Streams.stream(
                    DefaultServiceDirectory.getService(DeviceService.class).getDevices())
            .filter(device -> Stream.of(AnnotationKeys.NAME, "datapathDescription")
                    .map(device.annotations()::value)
                    .filter(given -> given != null && !given.equals(device.id().toString()))
                    .limit(1)
                    .anyMatch(name::equalsIgnoreCase))
            .map(Device::id)
            .collect(Collectors.toList());

    List<DeviceId> switchesNamed(String name);
}
