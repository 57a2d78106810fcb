package org.bulkhead.isolation.portal.cli;

import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.AccountImport;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.runtime.api.SafeText;

@Service
@Command(scope = "isolation", name = "accounts-import", description = "Adds and updates local accounts from a CSV file")
public final class AccountsImportCommand extends PortalCommand {
    private static final int PROGRESS_STEP = 25;

    @Option(name = "-n", aliases = "--dry-run", description = "Only show what would change")
    private boolean dryRun;

    @Option(name = "--charset", description = "The file's encoding, if it is not UTF-8")
    private String charset;

    @Argument(name = "file", required = true, description = "A file on the controller")
    private String file;

    @Override
    protected void run() {
        AccountImport.Options options = arguments(AccountImport.Options.class);
        AccountImport report =
                read(file, stream -> portal().accounts().importCsv(stream, options, this::show, admin()));
        List<String> lines = TextTable.of(
                report.accounts, List.of("change", "name", "displayName", "groups", "disabled", "password"));
        report.ignoredColumns.forEach(column -> lines.add("Ignored the column " + SafeText.quoted(column) + "."));
        lines.add("Read as " + report.charset + (dryRun ? ". A dry run: nothing has changed." : "."));
        print(report, lines);
    }

    private void show(AccountImport.Progress progress) {
        if (progress.total > PROGRESS_STEP && progress.done % PROGRESS_STEP == 0) {
            showProgress("Hashed " + progress.done + " of " + progress.total + " passwords");
        }
    }
}
