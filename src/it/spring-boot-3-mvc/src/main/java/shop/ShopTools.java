package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aguiwire.adapter.ModelAgent;
import dev.aguiwire.json.JsonType;
import dev.langchain4j.agent.tool.Tool;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
class ShopTools {
  /** The server's part of the shared state. */
  record Cart(List<String> orders) {
    Cart plus(String order) {
      return new Cart(Stream.concat(orders.stream(), Stream.of(order)).toList());
    }
  }

  private final JsonType<Cart> cart;

  ShopTools(ObjectMapper mapper) {
    cart = JsonType.of(mapper, Cart.class).withInitial(new Cart(List.of()));
  }

  @Tool("Gives the price of an item.")
  String price(String item) {
    return "30 EUR";
  }

  @Tool("Orders an item in a colour.")
  String placeOrder(String item, String colour) {
    ModelAgent.currentRun().updateState(cart, before -> before.plus(colour + " " + item));
    return "placed";
  }
}
