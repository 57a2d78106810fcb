package org.bulkhead.telemetry.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import java.util.Optional;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.FlowPages;
import org.bulkhead.telemetry.api.FlowQuery;
import org.bulkhead.telemetry.api.FlowSummary;
import org.bulkhead.telemetry.api.MonitoringTask;
import org.bulkhead.telemetry.api.SensorStatus;
import org.bulkhead.telemetry.api.TaskResult;
import org.bulkhead.telemetry.api.TelemetryService;
import org.bulkhead.telemetry.api.TelemetrySettings;
import org.bulkhead.telemetry.api.TelemetryStatus;

/** The history of flows, the monitoring tasks and the settings. */
@Api("telemetry")
@Path("/")
public final class TelemetryResource extends RestResource {
    @GET
    @Path("status")
    @ApiOperation("Counts and warnings")
    public TelemetryStatus status() {
        return telemetry().status();
    }

    @GET
    @Path("flows")
    @Query(FlowQuery.class)
    @ApiOperation(value = "The history, latest first", response = AttributedFlow.class, responseContainer = "List")
    public Response flows() {
        return ok(FlowPages.page(telemetry(), query()));
    }

    @GET
    @Path("summary")
    @Query(FlowQuery.class)
    @ApiOperation("The top talkers and the bytes over time; by default, of the last hour")
    public FlowSummary summary() {
        return telemetry().summary(FlowQuery.of(query()));
    }

    @GET
    @Path("charts/traffic")
    @Query(FlowQuery.class)
    @ApiOperation("The summary's bytes over time, as SVG")
    public Response chart() {
        return svg(FlowChart.of(summary()).inline().toString());
    }

    @GET
    @Path("tasks")
    @ApiOperation("The monitoring tasks")
    public List<MonitoringTask> tasks() {
        return telemetry().tasks();
    }

    @PUT
    @Path("tasks/{name}")
    @ApiOperation("Adds or replaces a task. Sensors take it up within seconds.")
    public MonitoringTask putTask(@PathParam("name") String name, MonitoringTask task) {
        if (!task.name.equals(name)) {
            throw ApiException.invalid("name", "it differs from the one in the path");
        }
        return telemetry().putTask(task, actor());
    }

    @DELETE
    @Path("tasks/{name}")
    @ApiOperation("Removes a task")
    public void removeTask(@PathParam("name") String name) {
        telemetry().removeTask(name, actor());
    }

    @GET
    @Path("tasks/{name}/results")
    @ApiOperation("The latest counts of a task that does not feed the history")
    public List<TaskResult> results(@PathParam("name") String name) {
        return telemetry().results(name);
    }

    @GET
    @Path("sensors")
    @ApiOperation("The sensors, and how their tasks are doing")
    public List<SensorStatus> sensors() {
        return telemetry().sensors();
    }

    @GET
    @Path("settings")
    @ApiOperation("The collectors, the history's limits and the exports")
    public TelemetrySettings settings() {
        return telemetry().settings();
    }

    @PUT
    @Path("settings")
    @ApiOperation("Replaces the settings")
    public TelemetrySettings configure(TelemetrySettings settings) {
        return telemetry().configure(Optional.of(settings), actor());
    }

    private static TelemetryService telemetry() {
        return service(TelemetryService.class);
    }
}
