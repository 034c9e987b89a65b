// Written by aessim: checks aes_core's results and cycles against the simulator's.
module aes_core_tb;
  localparam LANES = 2, BLOCKS = 3, PASSES = 4, CYCLES = 34;
  localparam PATIENCE = 8 * (CYCLES + 8 * BLOCKS) + 100;
  localparam KEY_BITS = 128;
  localparam [KEY_BITS-1:0] KEY = 128'hc2ec1e0ce4a573265e5a8b189434cc44;
  localparam DECRYPT = 1'b0;

  reg [127:0] blocks [0:BLOCKS-1];
  reg [127:0] results [0:BLOCKS-1];
  initial begin
    blocks[0] = 128'hd99d3a295fc7543465ad8a5863b0fcff; results[0] = 128'h4b2e5515d4d01714744e11330a92dc29;
    blocks[1] = 128'h4425b244512d2bbf28fd79a33207e686; results[1] = 128'h414d75e7a273cdcf655839b85b7727d2;
    blocks[2] = 128'hcdc562812ae9f83a68d5f6a41ff0bb37; results[2] = 128'ha223691da5868e56ec2f193481239949;
  end

  reg clk = 1'b0;
  reg rst = 1'b1;
  always #5 clk = !clk;

  // Pass 0 is timed. Passes 1 and up stall both sides at random, and change the key while blocks are
  // in flight: 1 has a wrong key, 2 the right one again, and 3 goes the other way, if the core can.
  integer pass = 0, sent = 0, received = 0, cycle = 0, timed_cycles = 0, errors = 0;
  reg key_valid = 1'b1;
  reg [31:0] noise = 32'h1;
  wire key_ready;
  wire [KEY_BITS-1:0] key = pass == 1 ? ~KEY : KEY;
  wire decrypt = DECRYPT ^ (pass == 3);

  reg  [LANES-1:0] in_valid;
  wire [16*LANES-1:0] stalls = {LANES{noise[15:0]}};
  wire [LANES-1:0] out_ready = pass == 0 ? {LANES{1'b1}} : stalls[LANES-1:0];
  wire [LANES-1:0] in_ready, out_valid;
  reg  [128*LANES-1:0] in_data;
  wire [128*LANES-1:0] out_data;

  // The lowest free lane takes the next block.
  integer lane, next;
  always @* begin
    next = sent;
    for (lane = 0; lane < LANES; lane = lane + 1) begin
      in_valid[lane] = !rst && in_ready[lane] && next < BLOCKS && (pass == 0 || noise[16 + lane % 16]);
      in_data[128*lane +: 128] = !in_valid[lane] ? 128'd0 : pass == 3 ? results[next] : blocks[next];
      if (in_valid[lane]) next = next + 1;
    end
  end

  // Each lane's blocks in order, as pass * BLOCKS + block.
  integer queue [0:LANES*PASSES*BLOCKS-1];
  integer heads [0:LANES-1];
  integer tails [0:LANES-1];
  integer i, entry, taken;
  reg [127:0] got, wanted;
  initial for (i = 0; i < LANES; i = i + 1) begin
    heads[i] = i * PASSES * BLOCKS;
    tails[i] = heads[i];
  end

  always @(posedge clk) begin
    rst <= 1'b0;
    if (!rst) begin
      noise <= noise * 32'd1664525 + {noise[15:0], noise[31:16]} + 32'd1013904223;
      if (key_ready) key_valid <= 1'b0;
      taken = sent;
      for (i = 0; i < LANES; i = i + 1) begin
        if (in_valid[i]) begin
          queue[tails[i]] = pass * BLOCKS + taken;
          tails[i] = tails[i] + 1;
          taken = taken + 1;
        end
        if (out_valid[i] && out_ready[i]) begin
          entry = queue[heads[i]];
          heads[i] = heads[i] + 1;
          got = out_data[128*i +: 128];
          wanted = entry / BLOCKS == 3 ? blocks[entry % BLOCKS] : results[entry % BLOCKS];
          if ((got === wanted) == (entry / BLOCKS == 1)) begin
            $display("pass %0d, block %0d: got %h, against %h", entry / BLOCKS, entry % BLOCKS, got, wanted);
            errors = errors + 1;
          end
          received = received + 1;
          if (received == BLOCKS) timed_cycles = cycle;
        end
      end
      sent <= taken;
      if (taken == BLOCKS && received >= BLOCKS && pass < PASSES - 1) begin
        pass <= pass + 1;
        key_valid <= 1'b1;
        sent <= 0;
      end
      cycle = cycle + 1;
      if (received == PASSES * BLOCKS || cycle > PATIENCE) begin
        if (received == PASSES * BLOCKS && errors == 0 && timed_cycles == CYCLES) begin
          $display("PASS: %0d blocks in %0d cycles", BLOCKS, timed_cycles);
          $finish;
        end else begin
          $display("FAIL: %0d wrong, %0d missing; %0d cycles, where the simulator took %0d", errors,
                   PASSES * BLOCKS - received, timed_cycles, CYCLES);
          $fatal;
        end
      end
    end
  end

  aes_core core (
    .clk(clk), .rst(rst), .key_valid(key_valid), .key_ready(key_ready), .key(key), .decrypt(decrypt),
    .in_valid(in_valid), .in_ready(in_ready), .in_data(in_data),
    .out_valid(out_valid), .out_ready(out_ready), .out_data(out_data));
endmodule
