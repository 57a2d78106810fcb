package org.bulkhead.ops.backup;

import java.util.Set;
import org.bulkhead.northbound.api.UserInput;

/** What the operator asks of a restore. */
public final class RestoreOptions {
    final boolean dryRun;
    final boolean withoutSecrets;
    final Set<ProtectedChange> bringBack;

    /** An unknown field is refused, since a misspelt dry run would be a real one. */
    public RestoreOptions(UserInput fields) {
        fields.withFields("dryRun", "bringBack", "withoutSecrets");
        dryRun = fields.field("dryRun").optional(UserInput::bool).orElse(false);
        withoutSecrets =
                fields.field("withoutSecrets").optional(UserInput::bool).orElse(false);
        bringBack = fields.field("bringBack").optional(ProtectedChange::read).orElse(Set.of());
    }
}
