package dev.tickswap.agent.tracking;

/** What events call a task. There is one per class or method, and it holds neither. */
public final class TaskName {
    static final TaskName UNKNOWN = new TaskName("unknown", Author.AGENT);

    private final String text;
    private final Author author;
    private boolean sited;

    TaskName(String text, Author author) {
        this.text = text;
        this.author = author;
    }

    public String text() {
        return text;
    }

    Author author() {
        return author;
    }

    /** True the first time, and for any thread that races with that. */
    boolean claimSite() {
        if (sited) {
            return false;
        }
        sited = true;
        return true;
    }
}
