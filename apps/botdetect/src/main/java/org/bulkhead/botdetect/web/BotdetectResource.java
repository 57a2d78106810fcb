package org.bulkhead.botdetect.web;

import com.google.common.primitives.Doubles;
import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import javax.ws.rs.DELETE;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.PUT;
import javax.ws.rs.Path;
import javax.ws.rs.PathParam;
import javax.ws.rs.core.Response;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.botdetect.api.BotdetectSettings;
import org.bulkhead.botdetect.api.BotdetectStatus;
import org.bulkhead.botdetect.api.Dismissal;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.botdetect.api.ListedHost;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.northbound.api.UserInput;

/** The bots and the suspects, and what operators say of them. */
@Api("botdetect")
@Path("/")
public final class BotdetectResource extends RestResource {
    @GET
    @Path("status")
    @ApiOperation("The lengths of the lists")
    public BotdetectStatus status() {
        return botdetect().status();
    }

    @GET
    @Path("hosts")
    @ApiOperation("The bots and the suspects, with the evidence")
    public List<ListedHost> hosts() {
        return botdetect().hosts();
    }

    @GET
    @Path("hosts/{address}")
    @ApiOperation("One of them")
    public ListedHost host(@PathParam("address") String address) {
        return botdetect().host(Addresses.address(UserInput.named("address", address)));
    }

    @GET
    @Path("hosts/{address}/evidence/{index}/chart")
    @ApiOperation("The plot of one piece of evidence, counted from 0, as SVG")
    public Response chart(@PathParam("address") String address, @PathParam("index") String index) {
        List<Evidence> evidence = host(address).evidence;
        Evidence.Plot plot = evidence.get(UserInput.named("index", index).integer(0, evidence.size() - 1)).plot;
        double[] values = Doubles.toArray(plot.values);
        double peak = DoubleStream.of(values).max().orElse(0);
        // An axis spans at least 1, and a fast scan takes milliseconds.
        double scale = peak > 0 ? 10 / Math.pow(10, Math.floor(Math.log10(peak))) : 1;
        SvgChart chart = new SvgChart(
                        plot.label,
                        640,
                        170,
                        ChartAxis.unlabelled(0, values.length),
                        ChartAxis.rounded(0, scale * peak).format(tick -> ChartAxis.number(tick / scale)))
                .heading(plot.label);
        for (int i = 0; i < values.length; i++) {
            chart.bar(SvgChart.Color.ACCENT, i, 0, scale * values[i], ChartAxis.number(values[i]));
        }
        return svg(chart.inline().toString());
    }

    @GET
    @Path("dismissals")
    @ApiOperation("The hosts that operators have said are not bots")
    public List<Dismissal> dismissals() {
        return botdetect().dismissals();
    }

    @POST
    @Path("dismissals")
    @ApiOperation(
            value = "Says that a listed host is not a bot, and ends its quarantine",
            code = 201,
            response = Dismissal.class)
    public Response dismiss(Dismissal.DismissalRequest request) {
        return created(botdetect().dismiss(request, actor()));
    }

    @DELETE
    @Path("dismissals/{id}")
    @ApiOperation("Takes that back")
    public void removeDismissal(@PathParam("id") String id) {
        botdetect().removeDismissal(id, actor());
    }

    @GET
    @Path("settings")
    @ApiOperation("The settings in force")
    public BotdetectSettings settings() {
        return botdetect().settings();
    }

    @PUT
    @Path("settings")
    @ApiOperation("Replaces the settings")
    public BotdetectSettings configure(BotdetectSettings settings) {
        return botdetect().configure(Optional.of(settings), actor());
    }

    @PUT
    @Path("model")
    @ApiOperation("Loads a neural network that the analyser has trained")
    public BotdetectStatus setModel(FlowModel model) {
        return botdetect().setModel(Optional.of(model), actor());
    }

    @DELETE
    @Path("model")
    @ApiOperation("Removes the neural network")
    public void removeModel() {
        botdetect().setModel(Optional.empty(), actor());
    }

    private static BotdetectService botdetect() {
        return service(BotdetectService.class);
    }
}
