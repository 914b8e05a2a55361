package dev.tickswap.agent.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WeakIdentityMapTest {
    private final WeakIdentityMap<Object> map = new WeakIdentityMap<>();

    @Test
    void equalKeysKeepTheirOwnFirstValuesAsTheTableGrows() {
        List<List<String>> keys = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            keys.add(new ArrayList<>());
            assertThat(map.get(keys.get(i))).isNull();
            map.putIfAbsent(keys.get(i), i);
        }

        for (int i = 0; i < keys.size(); i++) {
            assertThat(map.putIfAbsent(keys.get(i), -1)).isEqualTo(i);
        }
    }

    @Test
    void removingMostKeysLeavesTheOthers() {
        List<Object> keys = Stream.generate(Object::new).limit(5_000).toList();
        keys.forEach(key -> map.putIfAbsent(key, "note"));

        keys.subList(10, 5_000).forEach(map::remove);

        assertThat(keys).filteredOn(key -> map.get(key) != null).isEqualTo(keys.subList(0, 10));
        keys.forEach(map::remove);
        assertThat(map.isEmpty()).isTrue();
    }

    @Test
    void theValueOfACollectedKeyGoesAtALaterWrite() {
        var value = new WeakReference<>(map.putIfAbsent(new Object(), new Object()));

        await().pollInterval(Duration.ofMillis(1)).until(() -> {
            for (int i = 0; i < 100; i++) {
                map.putIfAbsent(new Object(), "");
            }
            System.gc();
            return value.refersTo(null);
        });
    }
}
