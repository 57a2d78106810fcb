package org.bulkhead.analyser.isolation;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PolicyFile;
import org.bulkhead.isolation.review.PolicyLinter;
import org.bulkhead.isolation.review.PolicyTestRunner;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserDocument;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.DeviceId;
import picocli.CommandLine;

@CommandLine.Command(
        name = "check",
        description =
                "Reads a policy as the controller would, and runs its tests. Exits with 1 if it would be refused.")
final class PolicyCheckCommand implements Callable<Integer> {
    /** No switch is known here, so each name stands for an id of its own. */
    private static final SwitchNames ANY_SWITCH = name -> List.of(DeviceId.deviceId(
            "of:" + Hashing.farmHashFingerprint64().hashUnencodedChars(name.toLowerCase(Locale.ROOT))));

    @CommandLine.Parameters(paramLabel = "<policy>", description = "JSON, or YAML if it ends in .yaml or .yml.")
    private Path path;

    @CommandLine.Mixin
    private CommandOutput output;

    @RequiredArgsConstructor
    static final class CheckResult {
        final boolean valid;

        final int tests;
        final List<String> errors;
        final List<String> warnings;
    }

    @Override
    public Integer call() {
        CheckResult result = check();
        List<String> lines = new ArrayList<>(Lists.transform(result.errors, error -> "error: " + error));
        result.warnings.forEach(warning -> lines.add("warning: " + warning));
        lines.add(result.valid ? "The policy is valid. Tests passed: " + result.tests : "The policy would be refused.");
        output.print(Json.tree(result), lines);
        return result.valid ? 0 : 1;
    }

    private CheckResult check() {
        try (InputStream stream = Files.newInputStream(path)) {
            PolicyFile file = new PolicyFile(
                    UserDocument.read(stream, UserDocument.Format.ofFileName(path.toString()), Policy.MAX_BYTES));
            Policy policy = file.read(ANY_SWITCH);
            file.check(() -> PolicyTestRunner.run(policy));
            return new CheckResult(true, policy.document.tests.size(), List.of(), PolicyLinter.warnings(policy));

        } catch (ApiException refusal) {
            return new CheckResult(false, 0, refusal.getMessage().lines().collect(Collectors.toList()), List.of());
        } catch (IOException e) {
            throw ApiException.invalid(
                    path.toString(),
                    e instanceof NoSuchFileException ? "no such file" : "cannot be read: " + e.getMessage());
        }
    }
}
