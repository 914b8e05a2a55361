package dev.tickswap.core.event;

/** What a recording gave up so that the application could go on. Its {@code toString} is the name in recordings. */
public enum Sacrifice {
    THINNED("keeps only a sample of the timers' events, as disk space is short"),
    DROPPED("drops its oldest part, as it has reached its share of the disk space"),
    PAUSED("pauses for as long as the disk is full"),
    KEPT_BY_OTHERS("pauses for as long as the application's own JFR recording holds its share of the disk space"),
    HELD_BACK("holds back for as long as the JVM has no free file descriptor"),
    UNKNOWN("is incomplete, as the JVM ran short of something");

    private final String predicate;

    Sacrifice(String predicate) {
        this.predicate = predicate;
    }

    /** A sentence without its full stop. */
    public String sentence(String recording) {
        return recording + " " + predicate + "; its totals stay exact";
    }

    @Override
    public String toString() {
        return Schema.spelling(this);
    }
}
