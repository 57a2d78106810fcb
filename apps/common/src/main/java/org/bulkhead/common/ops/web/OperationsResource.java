package org.bulkhead.common.ops.web;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import javax.ws.rs.GET;
import javax.ws.rs.POST;
import javax.ws.rs.Path;
import javax.ws.rs.core.Context;
import javax.ws.rs.core.Response;
import javax.ws.rs.core.SecurityContext;
import org.bulkhead.common.Problem;
import org.bulkhead.common.ops.Health;
import org.bulkhead.common.ops.backup.Backups;
import org.bulkhead.common.ops.backup.RestoreOptions;
import org.bulkhead.common.rest.RestResource;

/** Described in apidoc/swagger.json. */
@Path("/")
public final class OperationsResource extends RestResource {
    @GET
    @Path("doctor")
    public Response doctor() {
        return ok(service(Health.class).diagnose().toJson());
    }

    @GET
    @Path("metrics")
    public Response metrics() {
        return Response.ok(service(Health.class).metrics(), "text/plain; version=0.0.4; charset=utf-8")
                .header("X-Content-Type-Options", "nosniff")
                .build();
    }

    /** Made in full before the answer begins, so that a failure has a status. */
    @GET
    @Path("backup")
    public Response backup(@Context SecurityContext security) throws IOException {
        if (!security.isUserInRole("admin")) {
            throw Problem.forbidden("a backup holds password hashes, and needs the admin role");
        }
        Backups backups = service(Backups.class);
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
    public Response restore(InputStream backup) throws IOException {
        return ok(service(Backups.class).restore(backup, new RestoreOptions(queryFields()), actor()));
    }
}
