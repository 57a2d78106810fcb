package org.bulkhead.ops.web;

import io.swagger.annotations.Api;
import io.swagger.annotations.ApiImplicitParam;
import io.swagger.annotations.ApiImplicitParams;
import io.swagger.annotations.ApiOperation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Response;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.Role;
import org.bulkhead.ops.backup.BackupManager;
import org.bulkhead.ops.backup.RestoreOptions;
import org.bulkhead.ops.backup.RestoreResult;
import org.bulkhead.ops.doctor.Diagnosis;
import org.bulkhead.ops.health.HealthManager;

/** The doctor, the metrics and backups. */
@Api("operations")
@Path("/")
public final class OperationsResource extends RestResource {
    @GET
    @Path("doctor")
    @ApiOperation("Checks the deployment, and says how to fix each finding")
    public Diagnosis doctor() {
        return service(HealthManager.class).diagnose();
    }

    @GET
    @Path("metrics")
    @ApiOperation(value = "All apps' metrics, for Prometheus", produces = "text/plain")
    public Response metrics() {
        return Response.ok(service(HealthManager.class).metrics(), "text/plain; version=0.0.4; charset=utf-8")
                .header("X-Content-Type-Options", "nosniff")
                .build();
    }

    /** Made in full before the answer begins, so that a failure has a status. */
    @GET
    @Path("backup")
    @RequiresRole(Role.ADMIN)
    @ApiOperation(value = "All stored state as one file", produces = "application/gzip")
    public Response backup() throws IOException {
        BackupManager backups = service(BackupManager.class);
        java.nio.file.Path file = backups.temporaryFile();
        try {
            backups.save(file, actor());
            String name = "bulkhead-" + LocalDate.now(ZoneOffset.UTC) + ".jsonl.gz";
            return Response.ok(Files.newInputStream(file), "application/gzip")
                    .header("Content-Disposition", "attachment; filename=" + name)
                    .header("Content-Length", Files.size(file))
                    .header("Cache-Control", "no-store")
                    .build();
        } finally {
            Files.delete(file);
        }
    }

    @POST
    @Path("restore")
    @ApiOperation(value = "Replaces all stored state by a backup's", consumes = "application/gzip")
    @ApiImplicitParams({
        @ApiImplicitParam(name = "dryRun", paramType = "query", dataType = "boolean"),
        @ApiImplicitParam(name = "bringBack", paramType = "query", dataType = "string"),
        @ApiImplicitParam(name = "withoutSecrets", paramType = "query", dataType = "boolean")
    })
    public RestoreResult restore(InputStream backup) throws IOException {
        return service(BackupManager.class).restore(backup, new RestoreOptions(queryFields()), actor());
    }
}
