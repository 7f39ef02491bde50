package dev.aguiwire.contract;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.aguiwire.adapter.ModelAgent;
import dev.aguiwire.json.JsonType;
import dev.aguiwire.run.ChildAgent;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What the tools do. Each adapter's test declares them in its framework's way. */
public final class Shop {
  public record Cart(int items) {}

  public static final String INSTRUCTIONS = "You run a shop.";
  public static final JsonType<Cart> CART =
      JsonType.of(new JsonMapper(), Cart.class).withInitial(new Cart(0));

  public final List<String> done = new CopyOnWriteArrayList<>();

  public String price(String item) {
    done.add("price " + item);
    if (item.equals("bomb")) {
      throw new IllegalStateException("password=hunter2");
    }
    return item.equals("air") ? "" : item + " costs 3";
  }

  public String pay(int amount) {
    done.add("pay " + amount + " as " + ModelAgent.currentRun().principal());
    return "paid";
  }

  public void add(int items) {
    ModelAgent.currentRun().updateState(CART, cart -> new Cart(cart.items() + items));
  }

  public String consult() {
    ChildAgent lawyer =
        ChildAgent.local(
            "lawyer",
            run -> {
              if (run.input().resumeOrEmpty().isEmpty()) {
                run.interrupt("input_required", "Which country?");
              } else {
                run.text("Legal there.");
              }
            });
    return lawyer
        .withParentToolCall(ModelAgent.currentCall())
        .runOrThrow(ModelAgent.currentRun(), "Is it legal?")
        .output();
  }
}
