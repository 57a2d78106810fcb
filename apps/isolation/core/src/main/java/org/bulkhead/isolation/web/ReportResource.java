package org.bulkhead.isolation.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiOperation;
import java.util.List;
import java.util.Map;
import javax.ws.rs.GET;
import javax.ws.rs.Path;
import javax.ws.rs.QueryParam;
import javax.ws.rs.core.Response;
import org.bulkhead.isolation.report.AccessPeriod;
import org.bulkhead.isolation.report.AccessReport;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;

/** The access report. */
@Api("reports")
@Path("/")
public final class ReportResource extends IsolationResource {
    @GET
    @Path("access-report")
    @ApiOperation("Who held and who used a service between two dates, oldest first")
    public List<AccessPeriod> periods(
            @QueryParam("since") String since,
            @QueryParam("until") String until,
            @QueryParam("service") String service,
            @QueryParam("user") String user) {
        Map<String, String> scope = query();
        scope.keySet().retainAll(Json.fieldsOf(AccessReport.Scope.class));
        return report(UserInput.of(scope));
    }

    @GET
    @Path("access-report.csv")
    @Query(AccessReport.Scope.class)
    @ApiOperation(value = "The whole report, for a spreadsheet", produces = "text/csv", response = String.class)
    public Response file() {
        return csvFile("access-report.csv", AccessReport.csv(report(queryFields())));
    }

    private static List<AccessPeriod> report(UserInput scope) {
        return AccessReport.of(service(AuditLog.class), scope.as(AccessReport.Scope.class));
    }
}
