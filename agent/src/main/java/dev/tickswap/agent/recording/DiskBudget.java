package dev.tickswap.agent.recording;

/**
 * What one recording may take of the disk at one moment.
 *
 * <p>The recording and its copy take at most a third of the room, so JFR's repository gets a sixth. As that fills, the
 * rate of per-timer events falls to what would fill it in an hour. Only then is the oldest part dropped. If dropping
 * frees nothing, because another recording holds the same chunks, the rate goes to zero. Should that one go on to
 * keep a third of the room, and be free to take most of the rest, ours pauses.
 *
 * @param keepBytes the finished chunks that may stay
 * @param chunkBytes the size at which a chunk is ended. JFR drops whole chunks only
 * @param eventsPerSecond the per-timer events that may be written
 * @param askedBound whether {@code keepBytes} is the user's own bound
 * @param isOverdrawn whether it must write nothing at all
 */
record DiskBudget(long keepBytes, long chunkBytes, long eventsPerSecond, boolean askedBound, boolean isOverdrawn) {
    static final long MB = 1 << 20;

    /** Every chunk repeats up to 200 KB of metadata. Cutting at less would fill the recording with nothing else. */
    private static final long LEAST_CHUNK_BYTES = MB / 4;
    /** Under the application's settings a chunk repeats more, and cutting it frees nothing. */
    private static final long LEAST_SHARED_CHUNK_BYTES = 2 * MB;
    /** JFR ends a chunk by itself at 12 MB, and does not look whether it can open the next. */
    private static final long MOST_CHUNK_BYTES = 8 * MB;

    static final long EVENT_BYTES = 50;
    /** At no time may what is left be spent sooner. */
    private static final long QUICKEST_SECONDS = 4;

    private static final long SLOWEST_SECONDS = 3600;

    /**
     * @param roomBytes the free space that there would be without the recording
     * @param usedBytes what the repository holds of the time since the recording began
     * @param copyBytes the most that its copy can take
     * @param askedBytes {@code record-max-size}, which stands in for the third as far as there is room; 0 for none
     * @param othersMaxBytes what the application's own recordings may keep; 0 if it has none
     */
    static DiskBudget of(long roomBytes, long usedBytes, long copyBytes, long askedBytes, long othersMaxBytes) {
        long bound = Math.min(askedBytes == 0 ? roomBytes / 6 : roomBytes / 5 * 2, copyBytes);
        // The rest is for the present chunk, and for what is written between two looks.
        long fits = bound / 10 * 7;
        long bytesPerSecond =
                usedBytes > bound ? 0 : Math.max((fits - usedBytes) / QUICKEST_SECONDS, fits / SLOWEST_SECONDS);
        boolean askedBound = askedBytes > 0 && askedBytes <= fits;
        // Without a copy, dropping what another recording holds would only lose it.
        boolean keepsAll = othersMaxBytes > 0 && copyBytes == Long.MAX_VALUE;
        long keep = askedBound ? askedBytes : Math.max(fits, keepsAll ? roomBytes / 3 : 0);
        long least = othersMaxBytes == 0 ? 0 : Math.min(LEAST_SHARED_CHUNK_BYTES, copyBytes / 4);
        long chunk = Math.min(MOST_CHUNK_BYTES, Math.min(keep / 4, bound / 8));
        return new DiskBudget(
                keep,
                Math.max(chunk, Math.max(least, LEAST_CHUNK_BYTES)),
                bytesPerSecond / EVENT_BYTES,
                askedBound,
                usedBytes > Math.max(bound, roomBytes / 3) && othersMaxBytes > roomBytes / 3 * 2);
    }
}
