package org.bulkhead.dosguard.cli;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;

@Service
@Command(scope = "dosguard", name = "webhook", description = "Shows, sets or removes where incidents are posted")
public final class WebhookCommand extends ShellCommand {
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
            throw Problem.invalid("--remove", "takes no URL and no secret");
        }
        if (remove || url != null || secret != null) {
            dosguard.setWebhook(remove ? null : Json.object().put("url", url).put("secret", secret), admin());
        }
        JsonNode answer = dosguard.webhook();
        print(answer, "webhook: " + answer.at("/webhook/host").asText("none"));
    }
}
