package dev.tickswap.agent.probe;

import dev.tickswap.core.config.Settings;
import dev.tickswap.core.event.Sample;

/**
 * How finely the running recordings want timers sampled. They share their events, so the finest wish is met.
 *
 * @param finest the least N that a command asked for; {@link Sample#NONE} if none named one
 * @param auto a command asked for {@code auto}
 * @param byRecord the recording of {@code record} runs, which follows the option {@code sample}, and else wants all
 * @param byOthers another recording runs that named no sample. It follows the option, and else wants {@code auto}
 */
public record Demand(int finest, boolean auto, boolean byRecord, boolean byOthers) {
    public static final Demand USUAL = new Demand(Sample.NONE, false, false, true);

    /** The greatest weight that is wanted for a scheduler whose {@code sample} is {@code option}. */
    int most(int option) {
        if (option > 0) {
            return byRecord || byOthers ? Math.min(finest, option) : finest;
        }
        return byRecord && option == Settings.SAMPLE_NOT_GIVEN ? 1 : finest;
    }

    /** The weight below which nobody wants its events. It is 1 if anybody wants {@code auto}. */
    int least(int option) {
        return auto || (option <= 0 && (byRecord || byOthers)) ? 1 : most(option);
    }
}
