package dev.tickswap.analyzer.ab;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.compare.Plan;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds room for an experiment's files without touching, or mixing with, any that are already there. */
public final class OutputFolder {
    private OutputFolder() {}

    /**
     * Creates a folder for each arm and returns where: in {@code wanted}, or in its first unused {@code attempt-N} if
     * it holds an experiment, or an arm's name or one of {@code otherNames} is taken there.
     */
    public static Path claim(Path wanted, List<ArmOptions> arms, List<String> otherNames) {
        Path folder = wanted;
        for (int attempt = 2; isTaken(folder, arms, otherNames); attempt++) {
            folder = wanted.resolve("attempt-" + attempt);
        }
        try {
            for (ArmOptions arm : arms) {
                Files.createDirectories(folder.resolve(arm.folderName()));
            }
            return folder;
        } catch (IOException e) {
            String cause = e instanceof FileAlreadyExistsException
                    ? e.getMessage() + " is in the way"
                    : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new UnusableInputException("cannot write to " + folder + ": " + cause + "; name another --out", e);
        }
    }

    private static boolean isTaken(Path folder, List<ArmOptions> arms, List<String> otherNames) {
        return Stream.of(arms.stream().map(ArmOptions::folderName), otherNames.stream(), Stream.of(Plan.FILE))
                .flatMap(names -> names)
                .anyMatch(name -> holdsAnything(folder.resolve(name)));
    }

    private static boolean holdsAnything(Path path) {
        String[] entries = path.toFile().list();
        return entries == null ? Files.exists(path, LinkOption.NOFOLLOW_LINKS) : entries.length > 0;
    }
}
