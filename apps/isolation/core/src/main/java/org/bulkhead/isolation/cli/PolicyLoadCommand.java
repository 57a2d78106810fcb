package org.bulkhead.isolation.cli;

import java.io.IOException;
import java.io.InputStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.bulkhead.isolation.web.PolicyChangeView;
import org.bulkhead.isolation.web.PolicyEditor;
import org.bulkhead.runtime.api.ApiException;

@Service
@Command(scope = "isolation", name = "policy-load", description = "Replaces the policy by a file on the controller")
public final class PolicyLoadCommand extends PolicyChangeCommand {
    @Argument(index = 0, name = "file", description = "The JSON document", required = true)
    @Completion(FileCompleter.class)
    private String file;

    @Override
    protected PolicyChangeView change(PolicyEditor policy) {
        try (InputStream document = open(file)) {
            return policy.replace(document);
        } catch (IOException e) {
            throw ApiException.invalid("file", "cannot be read: " + e.getMessage());
        }
    }
}
