package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import lombok.RequiredArgsConstructor;

/** What an import changed, or in a dry run would change. */
@RequiredArgsConstructor
public final class AccountImport {
    public final boolean dryRun;
    public final String charset;
    public final List<String> ignoredColumns;
    public final List<ImportedAccount> accounts;

    public static final class Options {
        public boolean dryRun;
        public String charset = "UTF-8";
    }

    @RequiredArgsConstructor
    public static final class ImportedAccount {
        @JsonUnwrapped
        public final IssuedAccount account;

        @ApiModelProperty(allowableValues = "created,updated,unchanged")
        public final String change;
    }

    /** Through the passwords that a file gives, which are slow to hash. */
    @RequiredArgsConstructor
    public static final class Progress {
        public final int done;
        public final int total;
    }
}
