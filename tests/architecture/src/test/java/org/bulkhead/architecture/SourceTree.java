package org.bulkhead.architecture;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The project's files, without what was built or installed. */
final class SourceTree {
    private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    private static final List<Path> FILES = Stream.of("apps", "build", "platform", "tests", "tools")
            .flatMap(folder -> below(ROOT.resolve(folder).toFile()))
            .collect(Collectors.toList());

    private SourceTree() {}

    /** Those whose path from the project's root matches the regular expression. */
    static List<Path> files(String pattern) {
        return FILES.stream()
                .filter(file -> ROOT.relativize(file).toString().matches(pattern))
                .collect(Collectors.toList());
    }

    private static Stream<Path> below(File file) {
        return file.isDirectory()
                ? Stream.of(file.listFiles(child -> !child.getName().equals("target")))
                        .flatMap(SourceTree::below)
                : Stream.of(file.toPath());
    }
}
