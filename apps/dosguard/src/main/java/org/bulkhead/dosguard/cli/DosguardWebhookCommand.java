package org.bulkhead.dosguard.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.IncidentWebhook;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.runtime.api.ApiException;

@Service
@Command(scope = "dosguard", name = "webhook", description = "Shows, sets or removes where incidents are posted")
public final class DosguardWebhookCommand extends ShellCommand {
    @Argument(index = 0, name = "url", description = "An http or https URL")
    private String url;

    @Option(name = "--secret", description = "Sign each message with this key")
    private String secret;

    @Option(name = "--remove", description = "Post nowhere")
    private boolean remove;

    @Override
    protected void run() {
        DosguardService dosguard = service(DosguardService.class);
        if (remove && (url != null || secret != null)) {
            throw ApiException.invalid("--remove", "takes no URL and no secret");
        }
        if (remove) {
            dosguard.removeWebhook(admin());
        } else if (url != null || secret != null) {
            dosguard.setWebhook(arguments(IncidentWebhook.Target.class), admin());
        }
        IncidentWebhook webhook = dosguard.webhook();
        print(webhook, "webhook: " + webhook.hostOrNone());
    }
}
