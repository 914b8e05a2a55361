package dev.tickswap.agent.trust.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** An agent that notes each system property that is read after it, and a program that prints them. */
@SuppressWarnings("serial")
public final class PropertySpy extends Properties {
    private static final List<String> READ = new ArrayList<>();

    public static void premain(String options) {
        PropertySpy spy = new PropertySpy();
        spy.putAll(System.getProperties());
        System.setProperties(spy);
    }

    public static void main(String[] arguments) {
        System.out.println(String.join("\n", READ));
    }

    @Override
    public synchronized String getProperty(String key) {
        READ.add(key);
        return super.getProperty(key);
    }
}
