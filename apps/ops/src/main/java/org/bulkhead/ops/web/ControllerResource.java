package org.bulkhead.ops.web;

import com.google.common.collect.Streams;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiModelProperty;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.NodeLocal;
import org.bulkhead.northbound.api.RestResource;
import org.onosproject.app.ApplicationService;
import org.onosproject.app.ApplicationState;
import org.onosproject.core.Application;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.link.LinkService;

/** What the console needs to know of ONOS, whose own API takes only its own accounts. */
@Api("controller")
@Path("/")
@NodeLocal
public final class ControllerResource extends RestResource {
    @RequiredArgsConstructor
    public static final class ControllerView {
        @ApiModelProperty("Those that are active")
        public final List<String> apps;

        public final List<SwitchRow> switches;
        public final List<LinkRow> links;
    }

    @RequiredArgsConstructor
    public static final class SwitchRow {
        public final DeviceId id;
        public final Optional<String> name;
        public final boolean available;
    }

    @RequiredArgsConstructor
    public static final class LinkRow {
        public final DeviceId from;
        public final DeviceId to;
        public final boolean active;
    }

    @GET
    @Path("controller")
    @ApiOperation("The active apps, the switches and the links, as ONOS knows them")
    public ControllerView controller() {
        ApplicationService apps = service(ApplicationService.class);
        DeviceService devices = service(DeviceService.class);
        return new ControllerView(
                apps.getApplications().stream()
                        .map(Application::id)
                        .filter(app -> apps.getState(app) == ApplicationState.ACTIVE)
                        .map(ApplicationId::name)
                        .sorted()
                        .collect(Collectors.toList()),
                Streams.stream(devices.getDevices())
                        .map(device -> new SwitchRow(device.id(), nameOf(device), devices.isAvailable(device.id())))
                        .collect(Collectors.toList()),
                Streams.stream(service(LinkService.class).getLinks())
                        .map(link -> new LinkRow(
                                link.src().deviceId(), link.dst().deviceId(), link.state() == Link.State.ACTIVE))
                        .collect(Collectors.toList()));
    }

    /** Open vSwitch describes itself as None until it is given a description. */
    private static Optional<String> nameOf(Device device) {
        return Stream.of("name", "datapathDescription")
                .map(device.annotations()::value)
                .filter(name -> name != null
                        && !Set.of("", "None", device.id().toString()).contains(name))
                .findFirst();
    }
}
