package org.bulkhead.ops.backup;

import java.util.Set;
import org.bulkhead.northbound.api.Input;

/** What the operator asks of a restore. */
public final class RestoreOptions {
    final boolean dryRun;
    final boolean withoutSecrets;
    final Set<ProtectedChange> bringBack;

    /** An unknown field is refused, since a misspelt dry run would be a real one. */
    public RestoreOptions(Input fields) {
        fields.withFields("dryRun", "bringBack", "withoutSecrets");
        dryRun = fields.field("dryRun").optional(Input::bool).orElse(false);
        withoutSecrets = fields.field("withoutSecrets").optional(Input::bool).orElse(false);
        bringBack = fields.field("bringBack").optional(ProtectedChange::read).orElse(Set.of());
    }
}
