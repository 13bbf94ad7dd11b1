/* Plays the machines in ../stored, and prints their saves in hex, one to a line. Each is printed
   again after a load into a new machine. It needs nothing but putchar. */
#include "plant.h"
#include "quest.h"

int putchar(int character);

static unsigned char bytes[QUEST_SAVE_SIZE + PLANT_SAVE_SIZE];

static size_t print(size_t size)
{
    for (size_t i = 0; i < size; i++) {
        putchar("0123456789abcdef"[bytes[i] >> 4]);
        putchar("0123456789abcdef"[bytes[i] & 15]);
    }
    putchar('\n');
    return size;
}

static void print_quest(const Quest *quest)
{
    Quest copy;
    quest_init(&copy);
    copy.data.gold = 0;
    const size_t size = print(quest_save(quest, bytes, sizeof bytes));
    const bool is_exact = quest_load(&copy, bytes, size) == STATEC_LOAD_EXACT;
    print(is_exact ? quest_save(&copy, bytes, sizeof bytes) : 0);
}

static void print_plant(const Plant *plant)
{
    Plant copy;
    plant_init(&copy);
    const size_t size = print(plant_save(plant, bytes, sizeof bytes));
    const bool is_exact = plant_load(&copy, bytes, size) == STATEC_LOAD_EXACT;
    print(is_exact ? plant_save(&copy, bytes, sizeof bytes) : 0);
}

int main(void)
{
    Quest quest;
    quest_init(&quest);
    quest.data.last = QUEST_STATE_MENU;
    quest.data.said = QUEST_EVENT_PAY;
    quest_start(&quest);
    quest_update(&quest, 1100);
    quest_on_shoot(&quest);
    quest_update(&quest, 50);
    quest.input.noise = 4;
    print_quest(&quest);
    quest_on_pause(&quest);
    quest_on_next(&quest);
    quest_on_pay(&quest, 70001, 0.25f);
    print_quest(&quest);

    Plant plant;
    plant_init(&plant);
    plant_start(&plant);
    plant_on_next(&plant);
    plant_on_shoot(&plant);
    plant_update(&plant, 0.5f);
    print_plant(&plant);
    plant_on_pause(&plant);
    plant_on_shoot(&plant);
    plant_on_next(&plant);
    plant_on_pause(&plant);
    print_plant(&plant);
    return 0;
}
