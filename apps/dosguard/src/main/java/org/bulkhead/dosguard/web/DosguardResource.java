package org.bulkhead.dosguard.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.time.ZoneOffset;
import java.util.List;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.dosguard.analysis.PlanResult;
import org.bulkhead.dosguard.analysis.ThresholdPlan;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.DosguardStatus;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.IncidentWebhook;
import org.bulkhead.dosguard.api.SenderLimits;
import org.bulkhead.dosguard.api.SenderLoad;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.SvgChart;

/** Floods of new flows, and what is done about them. */
@Api("dosguard")
@Path("/")
public final class DosguardResource extends RestResource {
    @GET
    @Path("status")
    @ApiOperation("The settings in force, warnings and the latest 240 windows")
    public DosguardStatus status() {
        return dosguard().status();
    }

    @GET
    @Path("senders")
    @ApiOperation("The senders' counts against their thresholds, highest load first")
    public List<SenderLoad> senders() {
        return dosguard().senders();
    }

    @GET
    @Path("mitigations")
    @ApiOperation("The incidents that are going on, newest first")
    public List<Incident> mitigations() {
        return dosguard().mitigations();
    }

    @DELETE
    @Path("mitigations/{id}")
    @ApiOperation("Lifts a mitigation")
    public void lift(@PathParam("id") String id) {
        dosguard().lift(id, actor());
    }

    @GET
    @Path("incidents")
    @ApiOperation("The latest 1,000 incidents, newest first")
    public List<Incident> incidents() {
        return dosguard().incidents();
    }

    @GET
    @Path("incidents/{id}")
    @ApiOperation("One incident")
    public Incident incident(@PathParam("id") String id) {
        return dosguard().incident(id);
    }

    @GET
    @Path("limits")
    @ApiOperation("The allow-list and the thresholds by port or prefix")
    public SenderLimits limits() {
        return dosguard().limits();
    }

    @PUT
    @Path("limits")
    @ApiOperation("Replaces the allow-list and the thresholds")
    public SenderLimits replaceLimits(SenderLimits limits) {
        return dosguard().replaceLimits(limits, actor());
    }

    @GET
    @Path("webhook")
    @ApiOperation("Where incidents are posted")
    public IncidentWebhook webhook() {
        return dosguard().webhook();
    }

    @PUT
    @Path("webhook")
    @ApiOperation("Sets the webhook")
    public IncidentWebhook setWebhook(IncidentWebhook.Target target) {
        return dosguard().setWebhook(target, actor());
    }

    @DELETE
    @Path("webhook")
    @ApiOperation("Removes the webhook")
    public void removeWebhook() {
        dosguard().removeWebhook(actor());
    }

    @GET
    @Path("plan")
    @ApiOperation("The chances of a threshold, or the thresholds that meet an error")
    @Query(ThresholdPlan.class)
    public PlanResult plan() {
        return new ThresholdPlan(queryFields()).solve();
    }

    @GET
    @Path("charts/load")
    @ApiOperation(value = "The console's chart", hidden = true)
    public Response loadChart() {
        int minutes = queryFields().withFields("utcOffset").integerOr("utcOffset", 0, -1_080, 1_080);
        SvgChart chart = LoadChart.of(dosguard().status().windows, ZoneOffset.ofTotalSeconds(60 * minutes));
        return svg(chart.inline().toString());
    }

    private static DosguardService dosguard() {
        return service(DosguardService.class);
    }
}
