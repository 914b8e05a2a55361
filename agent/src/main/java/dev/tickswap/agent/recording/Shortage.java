package dev.tickswap.agent.recording;

import java.io.File;

/** What a recording gave up so that the application could go on. */
enum Shortage {
    THINNED("disk space for %s is short, so the recording keeps only a sample of the timers' events"),
    DROPPED("the recording has reached its share of the disk space for %s, so its oldest part is dropped"),
    PAUSED("the disk of %s is full, so the recording pauses until there is room"),
    NO_DESCRIPTORS("the JVM has no free file descriptor, so the recording holds back until it has");

    private final String sentence;

    Shortage(String sentence) {
        this.sentence = sentence;
    }

    String sentence(File folder) {
        return sentence.replace("%s", folder.toString()) + "; its totals stay exact";
    }
}
