package shop;

import dev.aguiwire.adapter.ModelAgent;
import dev.aguiwire.json.JsonType;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

@Component
class ShopTools {
  /** The server's part of the shared state. */
  record Cart(List<String> orders) {
    Cart plus(String order) {
      return new Cart(Stream.concat(orders.stream(), Stream.of(order)).toList());
    }
  }

  private final JsonType<Cart> cart;

  ShopTools(JsonMapper mapper) {
    cart = JsonType.of(mapper, Cart.class).withInitial(new Cart(List.of()));
  }

  @Tool(description = "Gives the price of an item.")
  String price(String item) {
    return "30 EUR";
  }

  @Tool(description = "Orders an item in a colour.")
  String placeOrder(String item, String colour) {
    ModelAgent.currentRun().updateState(cart, before -> before.plus(colour + " " + item));
    return "placed";
  }
}
