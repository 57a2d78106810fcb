package org.bulkhead.isolation.web;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.DeviceCandidate;

/** An import of devices in a reply. Its list is cut short. */
@RequiredArgsConstructor
public final class DeviceImportView {
    public final int count;
    public final List<String> ignoredColumns;
    public final List<DeviceCandidate> devices;
}
